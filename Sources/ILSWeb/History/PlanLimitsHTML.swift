import Foundation
import ILSPresentation
import ILSShared

extension PlanLimits {
    /// Empty if Claude Code reports no limits.
    func region(in zone: TimeZone) -> Region {
        guard !windows.isEmpty else { return Region("plan", []) }
        return Region("plan") {
            Tag.section(.class("bars plan"), .aria("label", Self.title)) {
                for window in windows {
                    Tag.div {
                        Tag.span(.class("title")) { window.name }
                        Tag.small { window.details(in: zone) }
                        Tag.progress(
                            .value("\(Int(window.usedPercent))"), .attribute("max", "100"), .aria("hidden", "true"))
                    }
                }
                if let note = ageNote() { Tag.small { note } }
            }
        }
    }
}
