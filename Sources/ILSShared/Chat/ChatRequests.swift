package struct Prompt: Codable, Sendable {
    package var prompt: String
    /// A UUID of the client's choosing. A repeated one never runs twice.
    package var messageId: String?

    package init(prompt: String, messageId: String?) {
        self.prompt = prompt
        self.messageId = messageId
    }
}

/// A message for a session, or for a new session if none is named.
package struct ChatRequest: Codable, Sendable {
    package var prompt: String
    package var messageId: String?
    package var sessionId: String?
    package var projectId: String?
    package var path: String?
    package var options: SessionOptions?

    package init(prompt: String, messageId: String?, sessionId: String?) {
        self.prompt = prompt
        self.messageId = messageId
        self.sessionId = sessionId
    }
}

/// The server's word that a message is stored.
public struct Receipt: Codable, Sendable {
    public var messageId: String

    package init(messageId: String) { self.messageId = messageId }
}

package struct UnsentMessages: Codable, Sendable {
    package var droppedPrompts: [String]

    package init(droppedPrompts: [String]) { self.droppedPrompts = droppedPrompts }
}

package struct CancelRequest: Codable, Sendable {
    /// Whether background tasks end too.
    package var everything: Bool?

    package init(everything: Bool?) { self.everything = everything }
}

public struct Cancellation: Codable, Sendable {
    /// False if nothing was running.
    public var cancelled: Bool
    /// The text of queued messages that never ran, so that a client can offer it back.
    public var droppedPrompts: [String]?

    package init(cancelled: Bool, droppedPrompts: [String] = []) {
        self.cancelled = cancelled
        self.droppedPrompts = droppedPrompts.isEmpty ? nil : droppedPrompts
    }
}
