import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Shows nothing if Claude Code reports no limits.
struct PlanLimitsSection: View {
    let model: PlanLimitsModel

    var body: some View {
        if let limits = model.limits {
            Section(PlanLimits.title) {
                ForEach(limits.windows) { window in
                    VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                        Text(window.name)
                        ProgressView(value: window.usedPercent / 100).accessibilityHidden(true)
                        Note(window.details(in: .current), tone: .neutral)
                    }
                    .accessibilityElement(children: .combine)
                }
                Note(limits.ageNote(), tone: .neutral)
            }
            .listRowBackground(Theme.card)
        }
    }
}
