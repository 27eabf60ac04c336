import Foundation
import ILSShared

extension WorkSummary {
    /// What matters most.
    public var headline: String { parts.first ?? "Nothing needs you" }
    public var detail: String { parts.dropFirst().joined(separator: " · ") }
    /// For the Dynamic Island, which has room for a symbol and a number.
    public var symbol: String { waiting > 0 ? "hand.raised.fill" : isBusy ? "terminal" : "checkmark" }
    public var count: String { String(waiting > 0 ? waiting : isBusy ? working : unread) }
    public var start: Date? { since.map { Date(timeIntervalSince1970: TimeInterval($0)) } }

    public func note(on machine: String, isStale: Bool) -> String {
        isStale ? "\(machine) has gone silent" : Wording.facts(machine, detail)
    }

    /// A Live Activity says so once the server has been silent for this many seconds.
    public static let staleSeconds: TimeInterval = 1800

    package static func + (one: Self, other: Self) -> Self {
        var sum = one
        (sum.working, sum.waiting, sum.unread) = (
            one.working + other.working, one.waiting + other.waiting, one.unread + other.unread
        )
        return sum
    }

    private var parts: [String] {
        [(waiting, "waiting for you"), (unread, "unread"), (working, "working")].filter { $0.0 > 0 }.map {
            "\($0) \($1)"
        }
    }
}
