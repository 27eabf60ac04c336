/// A first-in, first-out lock for async operations. An actor alone does not serialize them, because it is reentrant at
/// every `await`. The lock is not reentrant, and cancellation does not end a wait for it.
package final class AsyncLock: Sendable {
    /// Nil while the lock is free.
    private let waiters = Locked<[CheckedContinuation<Void, Never>]?>(nil)

    package init() {}

    package func withLock<Value>(
        isolation: isolated (any Actor)? = #isolation, _ operation: () async throws -> Value
    ) async rethrows -> Value {
        await withCheckedContinuation { enter($0) }
        defer { leave() }
        return try await operation()
    }

    private func enter(_ continuation: CheckedContinuation<Void, Never>) {
        waiters.withLock { waiters in
            if waiters == nil {
                waiters = []
                continuation.resume()
            } else {
                waiters?.append(continuation)
            }
        }
    }

    private func leave() {
        waiters.withLock { waiters in
            if waiters?.isEmpty == false {
                waiters?.removeFirst().resume()
            } else {
                waiters = nil
            }
        }
    }
}
