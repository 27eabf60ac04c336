import Dispatch

/// Runs blocking work, such as file access, on a dispatch thread. Swift's own pool has one thread per core, and a
/// slow disk must not hold up every chat.
package func offload<Value: Sendable, Failure: Error>(
    _ work: @escaping @Sendable () throws(Failure) -> Value
) async throws(Failure) -> Value {
    // ThreadSanitizer does not see that a continuation orders memory if it is resumed before its task has suspended,
    // and would report every use of the result. It does see a lock.
    let outcome = Locked<Result<Value, Failure>?>(nil)
    await withCheckedContinuation { continuation in
        // A serial queue gets a thread of its own. The global queue shares its few threads with Swift concurrency.
        DispatchQueue(label: "blocking").async {
            let result = Result(catching: work)
            outcome.withLock { $0 = result }
            continuation.resume()
        }
    }
    guard let result = outcome.withLock({ $0 }) else { preconditionFailure("The work has not finished.") }
    return try result.get()
}
