import Foundation

/// How much of a subscription's limits is used, as Claude Code last reported it.
public struct PlanLimits: Codable, Equatable, Sendable {
    /// Empty if Claude Code reports none, as with an API key. A window that has reset since is left out.
    public var windows: [PlanWindow] = []
    /// When Claude Code last reported on them.
    public var updatedAt: Date?

    package init() {}
}

/// One of a subscription's limits.
public struct PlanWindow: Codable, Hashable, Identifiable, Sendable {
    /// Claude Code's name for it, such as `five_hour` or `seven_day`.
    public var id: String
    /// A name for a person.
    public var name: String
    /// From 0 to 100.
    public var usedPercent: Double
    public var resetsAt: Date?

    package init(id: String, name: String, usedPercent: Double, resetsAt: Date?) {
        (self.id, self.name, self.resetsAt) = (id, name, resetsAt)
        self.usedPercent = (min(max(usedPercent, 0), 100) * 10).rounded() / 10
    }
}

/// The usage limit that ended a session's last turn.
public struct UsageLimit: Codable, Hashable, Sendable {
    public var resetsAt: Date
    /// Whether the session will go on by itself then.
    public var willContinue: Bool

    package init(resetsAt: Date, willContinue: Bool) { (self.resetsAt, self.willContinue) = (resetsAt, willContinue) }
}
