import HostSystem

/// Caches the latest results of an expensive query. Concurrent callers with the same key share one query, and a failure
/// is not cached.
package final class AnswerCache<Key: Hashable & Sendable, Answer: Sendable>: Sendable {
    private struct Entry {
        let task: Task<Answer, any Error>
        let askedAt = ContinuousClock.now
        var answer: Answer?
    }

    private let lifetime: Duration
    private let entries = Locked<[Key: Entry]>([:])
    private let limit = 32

    package init(lifetime: Duration) { self.lifetime = lifetime }

    package func answer(for key: Key, ask: @escaping @Sendable () async throws -> Answer) async throws -> Answer {
        try await entry(for: key, ask: ask).task.value
    }

    /// Returns nil if the query does not finish in time. The query keeps running, and `whenLate` is
    /// called when it ends.
    package func answer(
        for key: Key, within patience: Duration, whenLate: @escaping @Sendable () -> Void,
        ask: @escaping @Sendable () async throws -> Answer
    ) async -> Answer? {
        let task = entry(for: key, ask: ask).task
        let isSettled = await waitUntil(within: patience) {
            entries.withLock { $0[key] == nil || $0[key]?.answer != nil }
        }
        if !isSettled { Task { if (try? await task.value) != nil { whenLate() } } }
        return entries.withLock { $0[key]?.answer }
    }

    private func entry(for key: Key, ask: @escaping @Sendable () async throws -> Answer) -> Entry {
        entries.withLock { entries in
            if let entry = entries[key], entry.askedAt.duration(to: .now) < lifetime { return entry }
            if entries.count >= limit, let oldest = entries.min(by: { $0.value.askedAt < $1.value.askedAt }) {
                entries[oldest.key] = nil
            }
            let entry = Entry(
                task: Task {
                    do {
                        let answer = try await ask()
                        self.entries.withLock { $0[key]?.answer = .some(answer) }
                        return answer
                    } catch {
                        self.entries.withLock { $0[key] = nil }
                        throw error
                    }
                })
            entries[key] = entry
            return entry
        }
    }
}
