import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Announces what happens in sessions to any number of listeners, such as the alert rules.
package final class SessionNews: Sendable {
    /// What set Claude to work.
    package enum Work: String, Codable, Sendable {
        case chat, schedule, terminal
    }

    package enum Item: Sendable {
        case asked(Permission)
        case finished(reply: String, wasScheduled: Bool)
        case failed(ChatFailure, limit: UsageLimit?)
        /// A check has ended, or a set-up command has failed. With `after`, this also stands for the end of that work.
        case commandEnded(CommandRun, CommandRun.Kind, after: Work?)
        /// A schedule cannot run. It is posted with the schedule's id in place of a session's.
        case scheduleBlocked(Schedule)
        /// An external session has changed its status. `from` is nil the first time that it is seen.
        case externalSessionChanged(from: SessionHolder?, to: SessionHolder)
    }

    package typealias Stream = AsyncStream<(item: Item, sessionID: String, time: Date)>

    private let listeners = Locked<[UUID: Stream.Continuation]>([:])
    private let clock: any TimeSource

    init(clock: any TimeSource) { self.clock = clock }

    /// The stream has every item that is posted from now on, in order.
    package func listen() -> Stream {
        let (id, (stream, continuation)) = (UUID(), Stream.makeStream())
        listeners.withLock { $0[id] = continuation }
        continuation.onTermination = { _ in self.listeners.withLock { $0[id] = nil } }
        return stream
    }

    /// `time` is when it happened, if not now. A listener may get to it much later.
    package func post(_ item: Item, in sessionID: String, at time: Date? = nil) {
        for listener in listeners.withLock({ Array($0.values) }) {
            listener.yield((item, sessionID, time ?? clock.now))
        }
    }
}
