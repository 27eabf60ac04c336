import Foundation
import HostSystem

/// Tells listeners that something changed, but not what. Changes that occur while a listener is busy are coalesced.
package final class ChangeSignal: Sendable {
    private let listeners = Locked<[UUID: AsyncStream<Void>.Continuation]>([:])

    package init() {}

    package func listen() -> AsyncStream<Void> {
        let id = UUID()
        let (stream, continuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        listeners.withLock { $0[id] = continuation }
        continuation.onTermination = { _ in self.listeners.withLock { $0[id] = nil } }
        return stream
    }

    package func post() {
        for listener in listeners.withLock({ Array($0.values) }) { listener.yield() }
    }
}
