import ClaudeCode
import ILSShared

/// Sends requests to the session's own process, which knows the folder's skills and files as Claude will.
extension ChatSession {
    package func commands() async throws -> [SlashCommand] {
        try await operations.withLock { try await runningProcess($0) }.explainingFailure { try await $0.commands() }
    }

    /// The lock is released before the request, so that a slow answer delays no message.
    package func files(matching text: String) async throws -> [String] {
        try await operations.withLock { try await runningProcess($0) }.explainingFailure {
            try await $0.files(matching: text)
        }
    }

    package func contextBreakdown() async throws -> ContextBreakdown {
        try await operations.withLock { try await runningProcess($0) }.explainingFailure {
            try await $0.contextBreakdown()
        }
    }

    package func answer(aside question: String) async throws -> String {
        guard !question.allSatisfy(\.isWhitespace), question.utf8.count <= 16 << 10 else {
            throw APIError(.validation, "The question must be text of at most 16 KB, and not empty.")
        }
        let answer = try await operations.withLock { try await runningProcess($0) }.explainingFailure {
            try await $0.askAside(question)
        }
        guard let answer else { throw APIError(.upstream, "Claude gave no answer.") }
        return answer
    }

    /// Starts the process if need be.
    func runningProcess(_ lock: OperationLock.Held) async throws -> ClaudeProcess {
        try checkCanRun()
        try checkWritable()
        return try await ensureProcess(lock)
    }
}

extension ClaudeProcess {
    func explainingFailure<Answer: Sendable>(of request: @Sendable (ClaudeProcess) async throws -> Answer) async throws
        -> Answer
    {
        do { return try await request(self) } catch {
            throw APIError(.conflict, "Claude Code could not do this. \(error)")
        }
    }
}
