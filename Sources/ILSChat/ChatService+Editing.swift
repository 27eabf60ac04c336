import ILSShared

/// Rewinding a session, and completions for writing its next message.
extension ChatService {
    package func removeMessages(from messageID: String, in sessionID: String) async throws -> UnsentMessages {
        try await session(sessionID).removeMessages(from: messageID)
    }

    package func retry(_ messageID: String, in sessionID: String) async throws -> Receipt {
        try await session(sessionID).retry(messageID)
    }

    package func rewindFiles(to messageID: String, in sessionID: String, isPreview: Bool) async throws -> Rewind {
        try await session(sessionID).rewindFiles(to: messageID, isPreview: isPreview)
    }

    package func commands(in sessionID: String) async throws -> [SlashCommand] {
        try await session(sessionID).commands()
    }

    package func files(matching text: String, in sessionID: String) async throws -> [String] {
        try await session(sessionID).files(matching: String(text.prefix(500)))
    }
}
