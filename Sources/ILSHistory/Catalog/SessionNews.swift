import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// Announces what happens in sessions to any number of listeners, such as the alert rules.
package final class SessionNews: Sendable {
    package enum Item: Sendable {
        case asked(Permission)
        case finished(reply: String, wasScheduled: Bool)
        case failed(ChatFailure, limit: UsageLimit?)
        /// A schedule cannot run. It is posted with the schedule's id in place of a session's.
        case scheduleBlocked(Schedule)
        /// An external session has changed its status. `from` is nil the first time that it is seen.
        case externalSessionChanged(from: SessionHolder?, to: SessionHolder)
    }

    package typealias Stream = AsyncStream<(item: Item, sessionID: String)>

    private let listeners = Locked<[UUID: Stream.Continuation]>([:])

    /// The stream has every item that is posted from now on, in order.
    package func listen() -> Stream {
        let (id, (stream, continuation)) = (UUID(), Stream.makeStream())
        listeners.withLock { $0[id] = continuation }
        continuation.onTermination = { _ in self.listeners.withLock { $0[id] = nil } }
        return stream
    }

    package func post(_ item: Item, in sessionID: String) {
        for listener in listeners.withLock({ Array($0.values) }) { listener.yield((item, sessionID)) }
    }
}
