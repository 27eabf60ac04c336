import HostSystem

/// One reader's unread events. Releasing the object unsubscribes, and changes nothing in the session.
package final class Subscription: Sendable {
    /// A reader who falls further behind is dropped, and catches up by attaching again.
    private static let backlogLimit = 4 << 20

    private struct State {
        var unread: [NumberedEvent]
        var weight = 0
        var isFinished = false
        var reader: CheckedContinuation<[NumberedEvent]?, Never>?

        mutating func wakeReader() {
            guard !unread.isEmpty || isFinished, let reader = reader.take() else { return }
            reader.resume(returning: unread.isEmpty ? nil : takeUnread())
        }

        mutating func takeUnread() -> [NumberedEvent] {
            defer { (unread, weight) = ([], 0) }
            return unread
        }
    }

    private let state: Locked<State>

    package init(startingWith events: [NumberedEvent]) { state = Locked(State(unread: events)) }

    /// Waits for events and returns all that there are. Nil at the end. One task at a time may read.
    package func next() async -> [NumberedEvent]? {
        await withTaskCancellationHandler {
            await withCheckedContinuation { reader in
                state.withLock { state in
                    state.reader = reader
                    state.wakeReader()
                }
            }
        } onCancel: {
            // Not on this thread. It holds the task's own lock, which `resume` needs while it holds ours.
            Task { finish() }
        }
    }

    /// The events that there are, without waiting.
    package func takeUnread() -> [NumberedEvent] { state.withLock { $0.takeUnread() } }

    /// False if the reader is gone or too far behind.
    package func offer(_ event: NumberedEvent) -> Bool {
        state.withLock { state in
            guard !state.isFinished else { return false }
            state.unread.append(event)
            state.weight += event.weight
            if state.weight > Self.backlogLimit { (state.unread, state.isFinished) = ([], true) }
            state.wakeReader()
            return !state.isFinished
        }
    }

    package func finish() {
        state.withLock { state in
            state.isFinished = true
            state.wakeReader()
        }
    }
}
