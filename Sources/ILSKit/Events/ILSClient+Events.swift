import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// An event of a session, or a change in the state of the connection that carries the events.
///
/// No case will be added.
public enum SessionUpdate: Equatable, Sendable {
    /// The stream is open, for the first time or again.
    case connected
    case event(ChatEvent)
    /// The connection broke, and is reopened after the delay. The stream resumes from the last event, or sends `reset`.
    case reconnecting(after: Duration, because: ILSError)
}

extension ILSClient {
    /// Streams a session's events across turns, until iteration ends or a failure is not temporary. A dropped
    /// connection is reopened without a limit on attempts, after a delay that grows from 2 to 30 seconds.
    ///
    /// The first event is always `reset`. On each `reset`, load the messages, then go on applying events; parts that
    /// the messages already hold are recognised by their `messageId` and `blockIndex`.
    public func events(in sessionId: String) -> AsyncThrowingStream<SessionUpdate, any Error> {
        stream { yield in
            try await SessionListener(client: self, sessionID: sessionId, endsWithTurn: false).follow(yield: yield)
        }
    }

    /// Sends a message and streams the session's events until it is no longer busy. The last event is `done`.
    ///
    /// If the connection fails before the first event, the message is sent up to three times; `messageId` keeps it from
    /// running twice. Later failures reconnect as in `events(in:)`. Ending the iteration does not stop the turn: use
    /// `cancelTurn` for that.
    public func chat(
        _ prompt: String, in sessionId: String, messageId: UUID = UUID()
    ) -> AsyncThrowingStream<SessionUpdate, any Error> {
        stream { yield in
            let body = ChatRequest(prompt: prompt, messageId: messageId.uuidString, sessionId: sessionId)
            let listener = SessionListener(client: self, sessionID: sessionId, endsWithTurn: true)
            try await listener.follow(startingWith: request(Routes.chat, body: body), yield: yield)
        }
    }

    /// Starts a turn for a caller that already streams the session's events. Disconnects once the message is stored.
    package func startTurn(_ prompt: String, in sessionId: String, attachments: [MessageAttachment], messageId: UUID)
        async throws
    {
        var body = ChatRequest(prompt: prompt, messageId: messageId.uuidString, sessionId: sessionId)
        body.attachments = attachments.isEmpty ? nil : attachments
        let request = try request(Routes.chat, body: body)
        struct Stored: Error {}
        do {
            try await retrying {
                try await perform(request) { part in
                    guard case .head(let response) = part else { return }
                    try response.requireEventStream()
                    throw Stored()
                }
                throw ILSError.connectionLost
            }
        } catch is Stored {}
    }

    /// Streams the pending permission requests of all sessions: at once, and after each change. It does not reconnect.
    package func waitingPermissions(limit: Int) -> AsyncThrowingStream<[Permission], any Error> {
        stream { yield in
            let request = try request(Routes.permissionEvents, query: ["limit": limit])
            try await readEvents(of: request) { (page: Page<Permission>) in yield(page.items) }
        }
    }
}
