import Dispatch

/// Runs blocking work, such as file access, on a dispatch thread. Swift's own pool has one thread per core, and a
/// slow disk must not hold up every chat.
package func offload<Value: Sendable, Failure: Error>(
    _ work: @escaping @Sendable () throws(Failure) -> Value
) async throws(Failure) -> Value {
    let result: Result<Value, Failure> = await withCheckedContinuation { continuation in
        // A serial queue gets a thread of its own. The global queue shares its few threads with Swift concurrency.
        DispatchQueue(label: "blocking").async { continuation.resume(returning: Result(catching: work)) }
    }
    return try result.get()
}
