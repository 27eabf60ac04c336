import Foundation
import ILSShared

extension ILSClient {
    /// Starts Claude Code ahead of a message, so that the reply begins sooner. Call it when the user starts typing.
    package func prepareSession(_ id: String) async throws {
        _ = try await call(Routes.prepareSession, id: id)
    }

    /// Sends a message, and returns once the server has stored it. The reply comes through `events(in:)`. Retried.
    ///
    /// After a failure, call it again with the same `messageId`: the message will not run twice. Fails with `READ_ONLY`
    /// for an external session that has not been adopted, and with `UNTRUSTED` if the folder is not trusted.
    @discardableResult
    public func send(
        _ prompt: String, to sessionId: String, attachments: [MessageAttachment] = [], messageId: UUID = UUID()
    )
        async throws -> Receipt
    {
        let body = Prompt(
            prompt: prompt, messageId: messageId.uuidString, attachments: attachments.isEmpty ? nil : attachments)
        return try await call(Routes.sendMessage, id: sessionId, body: body, isSafeToRepeat: true)
    }

    /// Stops the turn, keeps what was written, and drops queued messages. `everything` ends background tasks too.
    @discardableResult
    public func cancelTurn(in sessionId: String, everything: Bool = false) async throws -> Cancellation {
        try await call(Routes.cancel, id: sessionId, body: CancelRequest(everything: everything))
    }

    /// Removes the messages that a crash left unsent, and returns their text.
    public func takeBackUnsent(in sessionId: String) async throws -> [String] {
        try await call(Routes.takeBackUnsent, id: sessionId).droppedPrompts
    }

    /// Takes one message out of the queue, and returns its text. Fails with `CONFLICT` once Claude has taken it.
    @discardableResult
    public func takeBackQueued(_ messageId: String, in sessionId: String) async throws -> String {
        let body = MessageTarget(messageId: messageId)
        return try await call(Routes.takeBackQueued, id: sessionId, body: body).droppedPrompts.joined()
    }

    /// Has Claude go on after an interruption or a failure. It does nothing in any other state.
    ///
    /// With `afterLimit`, it instead sets whether the session goes on by itself when its `Session.limit` resets.
    @discardableResult
    public func continueSession(_ id: String, afterLimit: Bool? = nil) async throws -> Session {
        try await call(Routes.continueSession, id: id, body: ContinuationRequest(afterLimit: afterLimit))
    }

    /// Lists the permission requests that are waiting for an answer, across all sessions.
    public func permissions(page: Int = 1, limit: Int = 50) async throws -> Page<Permission> {
        try await call(Routes.permissions, query: ["page": page, "limit": limit])
    }

    /// Answers the permission request whose `Permission.requestId` is given.
    ///
    /// Fails with `CONFLICT` if the request was already answered or withdrawn, or if an approval's `revision` is stale.
    public func answer(_ requestId: String, with answer: PermissionAnswer) async throws {
        _ = try await call(Routes.answerPermission, id: requestId, body: answer)
    }

    /// Removes a message and all later ones, so that Claude forgets them too. Returns the message's text if it was a
    /// prompt.
    @discardableResult
    public func removeMessages(from messageId: String, in sessionId: String) async throws -> [String] {
        try await call(Routes.truncateSession, id: sessionId, body: MessageTarget(messageId: messageId)).droppedPrompts
    }

    /// Removes the prompt that led to a message, with everything after it, and sends that prompt again.
    @discardableResult
    public func retry(_ messageId: String, in sessionId: String) async throws -> Receipt {
        try await call(Routes.retry, id: sessionId, body: MessageTarget(messageId: messageId))
    }

    /// Returns what `rewindFiles` would change, without changing any file.
    public func previewRewind(to messageId: String, in sessionId: String) async throws -> Rewind {
        try await previewRewind(RewindRequest(messageId: messageId), in: sessionId)
    }

    /// Puts the files back as they were before the prompt that led to a message. Files that someone else has changed
    /// since then stay as they are, and are named in `skipped`.
    @discardableResult
    public func rewindFiles(to messageId: String, in sessionId: String) async throws -> Rewind {
        try await rewind(RewindRequest(messageId: messageId), in: sessionId)
    }

    /// Lists all the slash commands and skills that the session offers. The server starts Claude Code to ask for them.
    public func commands(in sessionId: String) async throws -> [SlashCommand] {
        var commands: [SlashCommand] = []
        for number in 1... {
            let page = try await call(Routes.commands, id: sessionId, query: ["page": number, "limit": 500])
            commands += page.items
            if !page.hasMore { break }
        }
        return commands
    }

    /// Returns the paths that complete what was typed after `@`, best match first.
    package func files(matching text: String, in sessionId: String) async throws -> [String] {
        try await call(Routes.files, id: sessionId, query: ["q": text]).items
    }
}

extension ILSClient {
    /// Returns what fills the session's context window.
    public func contextBreakdown(of sessionId: String) async throws -> ContextBreakdown {
        try await patient.call(Routes.context, id: sessionId)
    }

    /// Asks Claude about the conversation, without adding to it or disturbing its turn. Returns Markdown.
    public func askAside(_ question: String, in sessionId: String) async throws -> String {
        try await patient.call(Routes.askAside, id: sessionId, body: SideQuestion(question: question)).answer
    }
}
