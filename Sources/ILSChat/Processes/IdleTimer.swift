import HostSystem
import ILSCore

/// Fires once when it has not been restarted for a while. Any task may call it.
final class IdleTimer: Sendable {
    private let timeout: Duration
    private let clock: any TimeSource
    /// Nil while the timer is not running.
    private let deadline = Locked<Duration?>(nil)

    init(timeout: Duration, clock: any TimeSource) {
        self.timeout = timeout
        self.clock = clock
    }

    var isRunning: Bool { deadline.withLock { $0 != nil } }

    /// If the timer is already running, only the deadline moves: a cancelled sleep would hold its
    /// memory until it was due.
    func restart(onExpiry: @escaping @Sendable () async -> Void) {
        let wasRunning = deadline.withLock { deadline in
            defer { deadline = clock.uptime + timeout }
            return deadline != nil
        }
        guard !wasRunning else { return }
        Task {
            while let left = timeLeft() { try await clock.sleep(for: left) }
            await onExpiry()
        }
    }

    /// Stops the timer if no time is left.
    private func timeLeft() -> Duration? {
        deadline.withLock { deadline in
            if let left = deadline.map({ $0 - clock.uptime }), left > .zero { return left }
            deadline = nil
            return nil
        }
    }
}
