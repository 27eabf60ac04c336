import HostSystem
import ILSCore
import ILSShared

/// Gives one viewer a terminal's changes: at once after a key, and otherwise some thirty times a second at most.
package final class ScreenFeed: Sendable {
    private struct Pace {
        /// How many frames may still skip the wait.
        var urgent = 0
        var unacknowledged = 0
    }

    private static let interval = Duration.milliseconds(30)
    private static let framesInFlight = 4

    private let pane: Pane
    private let awaitsAcknowledgements: Bool
    private let pace = Locked(Pace())
    private let acknowledgements = ChangeSignal()

    /// With `awaitsAcknowledgements`, a slow connection skips frames instead of falling behind.
    package init(of pane: Pane, awaitsAcknowledgements: Bool) {
        self.pane = pane
        self.awaitsAcknowledgements = awaitsAcknowledgements
    }

    package func expectEcho() { pace.withLock { $0.urgent = 3 } }

    package func acknowledge() {
        pace.withLock { $0.unacknowledged = max(0, $0.unacknowledged - 1) }
        acknowledgements.post()
    }

    /// The first event has every row. Returns when cancelled, and throws `noTerminal` if the terminal is closed.
    package func run(send: (TerminalEvent) async throws -> Void) async throws {
        var changes = pane.client.changes.listen().makeAsyncIterator()
        var acknowledged = acknowledgements.listen().makeAsyncIterator()
        var (differ, due) = (ScreenDiffer(), ContinuousClock.now)
        repeat {
            while awaitsAcknowledgements, pace.withLock({ $0.unacknowledged >= Self.framesInFlight }) {
                guard await acknowledged.next() != nil else { return }
            }
            if !takeUrgency(), due > .now { try await Task.sleep(until: due) }
            due = .now + Self.interval
            guard let event = differ.event(for: try await pane.capture(resuming: true)) else { continue }
            pace.withLock { $0.unacknowledged += 1 }
            try await send(event)
        } while await changes.next() != nil
    }

    private func takeUrgency() -> Bool {
        pace.withLock { pace in
            defer { pace.urgent = max(0, pace.urgent - 1) }
            return pace.urgent > 0
        }
    }
}
