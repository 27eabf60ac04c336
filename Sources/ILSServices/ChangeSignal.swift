import Foundation
import HostSystem

/// Tells listeners that something changed, not what. A busy listener hears many changes as one.
package final class ChangeSignal: Sendable {
    private let listeners = Locked<[UUID: AsyncStream<Void>.Continuation]>([:])

    package func listen() -> AsyncStream<Void> {
        let id = UUID()
        let (stream, continuation) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        listeners.withLock { $0[id] = continuation }
        continuation.onTermination = { _ in self.listeners.withLock { $0[id] = nil } }
        return stream
    }

    func post() {
        for listener in listeners.withLock({ Array($0.values) }) { listener.yield() }
    }
}
