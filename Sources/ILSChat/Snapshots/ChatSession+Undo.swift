import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSGit
import ILSPresentation
import ILSShared

/// Puts files back. No turn can begin meanwhile, and commands in the background go on.
extension ChatSession {
    package func rewindFiles(_ request: RewindRequest, isPreview: Bool) async throws -> Rewind {
        try await whileNotWorking { lock in
            if let since = request.since {
                let query = try await resolved(
                    ChangeQuery(since: since, messageId: request.messageId, revision: request.revision))
                return try await git.undo.undo(request, of: query, in: current, isPreview: isPreview)
            }
            guard let messageID = request.messageId, request.path == nil, request.hunk == nil else {
                throw APIError(.validation, "Give a messageId. A path or a hunk needs a since as well.")
            }
            let prompt = try await firstPrompt(ofTurnWith: messageID)
            let hasSnapshots = try await git.undo.canRewind(to: prompt.id)
            var checkpoint: UndoService.Checkpoint?
            do { checkpoint = try await self.checkpoint(before: prompt, lock) } catch  where hasSnapshots {}
            let written = try await readTranscripts()
            return try await git.undo.rewind(
                request, to: prompt.id, in: current, checkpoint: checkpoint, isPreview: isPreview
            ) {
                written[$0] != nil
            }
        }
    }

    package func undoRewind(_ request: RewindUndoRequest, isPreview: Bool) async throws -> Rewind {
        try await whileNotWorking { _ in try await git.undo.undoRewind(request, in: current, isPreview: isPreview) }
    }

    /// A client may name any message of a turn, but a turn is recorded under its prompt and its last reply. The start
    /// of the session is its first prompt.
    package func resolved(_ given: ChangeQuery) async throws -> ChangeQuery {
        var query = given
        if query.since == .start, query.revision == nil {
            let written = try await readTranscripts()
            query.messageId = try await offload {
                try written.slots.firstIndex(where: \.isPrompt).flatMap {
                    try written.messages(in: $0..<$0 + 1).first?.id
                }
            }
        }
        guard query.since == .turn, let messageID = query.messageId?.lowercased() else { return query }
        let isRecorded = try await git.review.hasTurn(at: messageID)
        query.messageId = isRecorded ? messageID : try await firstPrompt(ofTurnWith: messageID).id
        return query
    }

    /// Asks Claude if the session is ILS's own. Otherwise it is the session's title.
    package func suggestCommitMessage() async throws -> String {
        let (files, subjects) = try await git.service.commitContext(in: record.path)
        guard !files.isEmpty else { throw APIError(.conflict, "Nothing has changed.") }
        guard record.source == .ils, record.messageCount > 0 else { return current.title }
        let question = GitPrompt.commitMessage(for: files, like: subjects)
        let answer = try await operations.withLock { try await runningProcess($0) }.explainingFailure {
            try await $0.askAside(question)
        }
        let lines = (answer ?? "").split(separator: "\n", omittingEmptySubsequences: false).filter {
            !$0.hasPrefix("```")
        }
        let message = lines.joined(separator: "\n").trimmingCharacters(in: .whitespacesAndNewlines)
        return message.isEmpty ? current.title : message
    }

    private func firstPrompt(ofTurnWith messageID: String) async throws -> Message {
        let own = try await prompt(leadingTo: messageID)
        let first = try await git.recorder.firstPrompt(ofTurnWith: own, in: id)
        return first == own.id ? own : (try? await prompt(leadingTo: first)) ?? own
    }

    private func whileNotWorking(_ work: (OperationLock.Held) async throws -> Rewind) async throws -> Rewind {
        try await operations.withLock { lock in
            try checkCanRun()
            try current.checkNotWorking()
            return try await work(lock)
        }
    }

    private func checkpoint(before prompt: Message, _ lock: OperationLock.Held) async throws -> UndoService.Checkpoint {
        let claude = try await runningProcess(lock)
        let preview = try await claude.explainingFailure {
            try await $0.rewindFiles(before: prompt.id, isPreview: true)
        }
        let times = preview.files.isEmpty ? [] : try await workingTimes(since: prompt)
        return UndoService.Checkpoint(preview: preview, workingTimes: times) {
            _ = try await claude.explainingFailure { try await $0.rewindFiles(before: prompt.id, isPreview: false) }
        }
    }

    /// From each prompt to the last message before the next.
    private func workingTimes(since prompt: Message) async throws -> [ClosedRange<Date>] {
        let written = try await readTranscripts()
        return try await offload {
            let slots = written.slots
            let starts = try slots.indices.dropFirst(written.start(of: prompt)).filter { slots[$0].isPrompt }
            let time = { (position: Int) in try written.messages(in: position..<position + 1).first?.createdAt }
            return try zip(starts, starts.dropFirst() + [slots.count]).compactMap { start, next in
                guard let from = try time(start), let to = try time(next - 1), from <= to else { return nil }
                // A transcript's times are cut to milliseconds.
                return from - 0.01...to + 0.002
            }
        }
    }
}
