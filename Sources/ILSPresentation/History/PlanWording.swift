import Foundation
import ILSShared

extension PlanWindow {
    /// Such as "42% used · resets at 03:10".
    public func details(in zone: TimeZone, now: Date = Date()) -> String {
        Wording.facts(
            "\(Int(usedPercent))% used", resetsAt.map { "resets " + Moment($0, in: zone).shortPhrase(now: now) })
    }
}

extension PlanLimits {
    public static let title = "Plan limits"

    /// Says how old the figures are, unless they are fresh.
    public func ageNote(now: Date = Date()) -> String? {
        updatedAt.flatMap {
            now.timeIntervalSince($0) > 600 ? "As Claude Code reported \(Wording.age(of: $0, now: now))." : nil
        }
    }
}
