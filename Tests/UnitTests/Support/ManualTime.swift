import Foundation
import HostSystem
import ILSCore

/// A clock that moves only when a test moves it.
final class ManualTime: TimeSource {
    private let start = Date()
    private let elapsed = Locked(Duration.zero)
    private let deadlines = Locked<[UUID: Duration]>([:])
    private let moves = ChangeSignal()

    var uptime: Duration { elapsed.withLock { $0 } }
    var now: Date { start + uptime / .seconds(1) }

    func sleep(for duration: Duration) async throws {
        let (id, deadline) = (UUID(), uptime + duration)
        var signals = moves.listen().makeAsyncIterator()
        deadlines.withLock { $0[id] = deadline }
        defer { deadlines.withLock { $0[id] = nil } }
        while uptime < deadline { guard await signals.next() != nil else { throw CancellationError() } }
    }

    func advance(by duration: Duration) {
        elapsed.withLock { $0 += duration }
        moves.post()
    }

    /// Whether some task comes to sleep until exactly that much later.
    func hasSleeper(for duration: Duration) async -> Bool {
        await waitUntil(within: .seconds(20)) { deadlines.withLock { $0.values.contains(uptime + duration) } }
    }
}
