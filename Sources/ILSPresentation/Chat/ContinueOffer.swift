import Foundation
import ILSShared

/// The button that has Claude go on after an interruption or a usage limit.
public struct ContinueOffer: Codable, Equatable, Sendable {
    package static let prompt = "Continue from where you left off."

    package let limit: UsageLimit?

    init(limit: UsageLimit?) { self.limit = limit }

    init?(_ state: SessionState) {
        guard state.isLive != true, state.limit != nil || state.status == .interrupted else { return nil }
        limit = state.limit
    }

    /// What to send as `afterLimit`.
    public var afterLimit: Bool? { limit.flatMap { $0.willContinue ? false : $0.resetsAt > Date() ? true : nil } }

    public func label(in zone: TimeZone) -> String {
        guard let limit, let afterLimit else { return "Continue" }
        return afterLimit ? "Continue \(Moment(limit.resetsAt, in: zone).shortPhrase())" : "Cancel"
    }

    /// Stands before the button once the session is set to go on.
    public func note(in zone: TimeZone) -> String? {
        guard let limit, limit.willContinue else { return nil }
        return limit.resetsAt > Date()
            ? "Continues by itself \(Moment(limit.resetsAt, in: zone).shortPhrase())."
            : "Continues after the sessions ahead of it."
    }
}
