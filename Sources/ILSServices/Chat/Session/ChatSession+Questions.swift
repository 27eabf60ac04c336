import ClaudeCode
import ILSShared

/// Asks the session's own process, which knows the folder's skills and files as Claude will.
extension ChatSession {
    func commands() async throws -> [SlashCommand] { try await askBetweenOperations { try await $0.commands() } }

    func files(matching text: String) async throws -> [String] {
        try await askBetweenOperations { try await $0.files(matching: text) }
    }

    /// Starts the process if need be. The caller holds `operations`.
    func ask<Answer: Sendable>(_ question: @Sendable (ClaudeProcess) async throws -> Answer) async throws -> Answer {
        try await Self.answer(to: question, from: process())
    }

    /// A slow answer must not hold up a message or Stop.
    private func askBetweenOperations<Answer: Sendable>(_ question: @Sendable (ClaudeProcess) async throws -> Answer)
        async throws -> Answer
    {
        try await Self.answer(to: question, from: operations.withLock { try await process() })
    }

    private func process() async throws -> ClaudeProcess {
        try checkCanRun()
        try checkWritable()
        try await ensureProcess()
        guard let run else { throw APIError(.upstream, "Claude Code exited as it started.") }
        return run.process
    }

    private static func answer<Answer: Sendable>(
        to question: @Sendable (ClaudeProcess) async throws -> Answer, from process: ClaudeProcess
    ) async throws -> Answer {
        do { return try await question(process) } catch {
            throw APIError(.conflict, "Claude Code could not do this. \(error)")
        }
    }
}
