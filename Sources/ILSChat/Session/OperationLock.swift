import HostSystem

/// Serializes the operations that start, reconfigure or replace a session's process. Stop does not take it.
package final class OperationLock: Sendable {
    /// Proof that the lock is held. A function that needs the lock takes one, so the compiler checks its callers.
    package struct Held {
        fileprivate init() {}
    }

    private let lock = AsyncLock()

    package func withLock<Value>(
        isolation: isolated (any Actor)? = #isolation, _ operation: (Held) async throws -> Value
    )
        async rethrows -> Value
    {
        try await lock.withLock { try await operation(Held()) }
    }
}
