import HostSystem
import ILSShared

/// Runs the writes to each repository one at a time, and stops them cleanly when the server shuts down.
///
/// It owns one lock per repository, shared by its worktrees and held for a whole write, and the means to cancel each
/// running write. Writes to different repositories, and `shutDown()`, interleave at every `await`.
actor RepositoryWrites {
    /// By the git folder that a repository's worktrees share.
    private var locks: [String: AsyncLock] = [:]
    private var cancellers: [String: @Sendable () -> Void] = [:]
    private var isShutDown = false

    /// The write continues if its client disconnects.
    func perform<Value: Sendable>(in repository: Repository, _ write: @escaping @Sendable () async throws -> Value)
        async throws -> Value
    {
        let key = repository.commonFolder
        let lock = locks[key] ?? AsyncLock()
        locks[key] = lock
        return try await lock.withLock {
            guard !isShutDown else { throw APIError.shuttingDown }
            let task = Task {
                try await CommitRun(in: repository).settleEarlierRun()
                return try await write()
            }
            cancellers[key] = { task.cancel() }
            defer { cancellers[key] = nil }
            do {
                return try await task.value
            } catch is CancellationError {
                throw APIError.shuttingDown
            }
        }
    }

    /// Returns once every write has its outcome.
    func shutDown() async {
        isShutDown = true
        for cancel in cancellers.values { cancel() }
        for lock in locks.values { await lock.withLock {} }
    }
}
