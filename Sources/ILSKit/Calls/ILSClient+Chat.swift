import Foundation
import ILSShared

extension ILSClient {
    /// Starts Claude Code ahead of a message, so that the reply begins sooner. Call it when the user starts typing.
    public func prepareSession(_ id: String) async throws {
        _ = try await call(Routes.prepareSession, id: id)
    }

    /// Returns once the server has stored the message; the reply comes through `events(in:)`.
    ///
    /// After a failure, call it again with the same `messageId`: the message will not run twice.
    @discardableResult
    public func send(_ prompt: String, to sessionId: String, messageId: UUID = UUID()) async throws -> Receipt {
        let body = Prompt(prompt: prompt, messageId: messageId.uuidString)
        return try await call(Routes.sendMessage, id: sessionId, body: body, isSafeToRepeat: true)
    }

    /// Stops the turn, keeps what was written, and drops queued messages. `everything` ends background tasks too.
    @discardableResult
    public func cancel(_ sessionId: String, everything: Bool = false) async throws -> Cancellation {
        try await call(Routes.cancel, id: sessionId, body: CancelRequest(everything: everything))
    }

    /// Drops the messages that a crash left unsent, and returns their text.
    public func takeBackUnsent(in sessionId: String) async throws -> [String] {
        try await call(Routes.takeBackUnsent, id: sessionId).droppedPrompts
    }

    /// All approvals that wait, in every session.
    public func permissions(page: Int = 1, limit: Int = 50) async throws -> Page<Permission> {
        try await call(Routes.permissions, query: ["page": page, "limit": limit])
    }

    /// Fails with `CONFLICT` if the request was already answered or withdrawn.
    public func answer(_ requestId: String, with answer: PermissionAnswer) async throws {
        _ = try await call(Routes.answerPermission, id: requestId, body: answer)
    }
}
