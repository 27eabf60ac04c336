import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Replaces the composer for an external session.
struct ExternalSessionCardView: View {
    let card: ExternalSessionCard
    let session: Session
    let actions: SessionActions

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Label(card.text, systemImage: "terminal").font(.subheadline).foregroundStyle(Theme.secondaryText)
            HStack(spacing: Theme.Space.small) {
                if card.confirmation != nil {
                    Button(SessionAction.fork.label) { Task { await actions.perform(.fork, on: session) } }.buttonStyle(
                        WideButtonStyle())
                }
                if let action = card.action {
                    Button(action) { Task { await actions.continueHere(session) } }
                        .buttonStyle(WideButtonStyle(isProminent: true))
                }
            }
            .disabled(actions.isAdopting)
        }
        .padding(.horizontal, Theme.Space.medium)
        .padding(.vertical, Theme.Space.small)
        .background(Theme.canvas)
    }
}
