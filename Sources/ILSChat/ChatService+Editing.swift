import ILSShared

/// Rewinding a session, and completions for writing its next message.
extension ChatService {
    package func removeMessages(from messageID: String, in sessionID: String) async throws -> UnsentMessages {
        try await session(sessionID).removeMessages(from: messageID)
    }

    package func retry(_ messageID: String, in sessionID: String) async throws -> Receipt {
        try await session(sessionID).retry(messageID)
    }

    package func rewindFiles(_ request: RewindRequest, in sessionID: String, isPreview: Bool) async throws -> Rewind {
        try await session(sessionID).rewindFiles(request, isPreview: isPreview)
    }

    package func undoRewind(_ request: RewindUndoRequest, in sessionID: String, isPreview: Bool) async throws -> Rewind
    {
        try await session(sessionID).undoRewind(request, isPreview: isPreview)
    }

    /// The query with which `ReviewService` finds the turn that this one names.
    package func resolved(_ query: ChangeQuery, in sessionID: String) async throws -> ChangeQuery {
        try await session(sessionID).resolved(query)
    }

    package func suggestCommitMessage(in sessionID: String) async throws -> String {
        try await session(sessionID).suggestCommitMessage()
    }

    package func commands(in sessionID: String) async throws -> [SlashCommand] {
        try await session(sessionID).commands()
    }

    package func files(matching text: String, in sessionID: String) async throws -> [String] {
        try await session(sessionID).files(matching: String(text.prefix(500)))
    }
}
