import Foundation

/// Runs long-lived work only in the foreground. iOS freezes an app's connections without closing them, so on return
/// the work starts afresh instead of trusting them.
@MainActor
final class Lifecycle {
    private(set) var isActive = true
    private var listeners: [UUID: AsyncStream<Void>.Continuation] = [:]

    func set(isActive: Bool) {
        guard isActive != self.isActive else { return }
        self.isActive = isActive
        restart()
    }

    /// Restarts all work now, without waiting for its back-off.
    func restart() { for listener in listeners.values { listener.yield() } }

    /// Returns when its task is cancelled.
    func whileActive(_ work: @escaping @MainActor @Sendable () async -> Void) async {
        let id = UUID()
        let (restarts, listener) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        listeners[id] = listener
        listener.yield()
        var running: Task<Void, Never>?
        for await _ in restarts {
            running?.cancel()
            await running?.value
            running = isActive ? Task { await work() } : nil
        }
        running?.cancel()
        listeners[id] = nil
    }
}
