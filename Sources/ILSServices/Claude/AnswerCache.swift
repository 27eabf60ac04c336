import HostSystem

/// Remembers the latest answers to a costly question. Callers that ask the same at once share one asking, and a
/// failure is not remembered.
final class AnswerCache<Key: Hashable & Sendable, Answer: Sendable>: Sendable {
    private struct Entry {
        let task: Task<Answer, any Error>
        let askedAt = ContinuousClock.now
        var answer: Answer?
    }

    private let lifetime: Duration
    private let entries = Locked<[Key: Entry]>([:])
    private let limit = 32

    init(lifetime: Duration) { self.lifetime = lifetime }

    func answer(for key: Key, ask: @escaping @Sendable () async throws -> Answer) async throws -> Answer {
        try await entry(for: key, ask: ask).task.value
    }

    /// Nil if the answer is not there within that time. The asking goes on, and `whenLate` is called at its end.
    func answer(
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
