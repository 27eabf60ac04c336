import Foundation
import ILSShared

/// The CLI reports a subscription's limits in two forms.
extension PlanWindow {
    private static let names = [
        "five_hour": "5-hour limit", "seven_day": "Weekly limit", "seven_day_opus": "Weekly limit for Opus",
        "seven_day_sonnet": "Weekly limit for Sonnet",
    ]

    /// From the reply to `get_usage`, which gives percentages and ISO dates.
    static func all(inUsage reply: JSONValue) -> [PlanWindow] {
        let limits = reply["rate_limits"]
        let general = names.map { (id: $0, name: $1, window: limits?[$0]) }
        let scoped = (limits?["model_scoped"]?.array ?? []).compactMap { window in
            window["display_name"]?.string.map {
                (id: "seven_day_\($0.lowercased())", name: "Weekly limit for \($0)", window: Optional(window))
            }
        }
        return (general + scoped).compactMap { id, name, window in
            let resetsAt = window?["resets_at"]?.string.flatMap(WireFormat.date)
            return window?["utilization"]?.number.map {
                PlanWindow(id: id, name: name, usedPercent: $0, resetsAt: resetsAt)
            }
        }
    }

    /// From a `rate_limit_event`, which gives fractions and seconds.
    static func all(inEvent info: Fields) -> [PlanWindow] {
        names.compactMap { id, name in
            let own = info.string("rateLimitType") == id ? info : nil
            let window = info.object("unifiedWindows")?.object(id) ?? own
            guard let used = window?.double("utilization") ?? (own?.string("status") == "rejected" ? 1 : nil) else {
                return nil
            }
            return PlanWindow(id: id, name: name, usedPercent: used * 100, resetsAt: window?.date(seconds: "resetsAt"))
        }
    }
}
