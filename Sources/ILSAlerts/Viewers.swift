import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Tracks who is viewing which session. Viewers send heartbeats, since a connection that seems open may be long dead.
package final class Viewers: Sendable {
    private struct Viewer {
        let sessionID: String
        let lastSign: Date
        var hasLeft = false

        func isPresent(at now: Date) -> Bool { !hasLeft && now.timeIntervalSince(lastSign) < Viewers.lease }
    }

    private static let lease = Presence.interval / .seconds(1) * 2 + 2
    private static let limit = 200

    private let viewers = Locked<[String: Viewer]>([:])

    private let clock: any TimeSource

    init(clock: any TimeSource) { self.clock = clock }

    /// Returns the session that the viewer has been looking at until now, if any.
    @discardableResult
    package func note(_ presence: Presence) throws -> String? {
        guard (1...64).contains(presence.viewerId.utf8.count) else {
            throw APIError(.validation, "The viewerId must have 1 to 64 characters.")
        }
        let sessionID = try presence.sessionId.map { try Identifier.parse($0, as: "sessionId") }
        return viewers.withLock { viewers in
            let earlier = viewers[presence.viewerId].flatMap { $0.isPresent(at: clock.now) ? $0.sessionID : nil }
            if let sessionID {
                viewers[presence.viewerId] = Viewer(sessionID: sessionID, lastSign: clock.now)
            } else if let viewer = viewers[presence.viewerId], viewer.isPresent(at: clock.now) {
                viewers[presence.viewerId] = Viewer(sessionID: viewer.sessionID, lastSign: clock.now, hasLeft: true)
            }
            if viewers.count > Self.limit, let oldest = viewers.min(by: { $0.value.lastSign < $1.value.lastSign }) {
                viewers[oldest.key] = nil
            }
            return sessionID ?? earlier
        }
    }

    func attention(to sessionID: String) -> Attention {
        let its = viewers.withLock { $0.values.filter { $0.sessionID == sessionID } }
        return Attention(
            lastSign: its.map(\.lastSign).max() ?? .distantPast, mayLast: its.contains { $0.isPresent(at: clock.now) })
    }
}

/// What is known about whether the user is viewing a session.
struct Attention {
    /// The last time at which the user was known to be viewing it.
    var lastSign: Date
    /// Whether the user may still be viewing it.
    var mayLast: Bool

    /// Someone who has just typed in the session's terminal is probably still in front of it.
    mutating func include(lastInput: Date, at now: Date) {
        lastSign = max(lastSign, lastInput)
        mayLast = mayLast || now.timeIntervalSince(lastInput) < 30
    }
}
