import Foundation

/// A photo or a file that goes with a message. On the wire, `data` is Base64.
public struct MessageAttachment: Codable, Hashable, Sendable {
    /// The file's name, if it has one.
    public var name: String?
    /// The MIME type. It is only a hint: the server recognizes images by their bytes.
    public var mediaType: String?
    public var data: Data

    public init(name: String? = nil, mediaType: String? = nil, data: Data) {
        self.name = name
        self.mediaType = mediaType
        self.data = data
    }
}

package struct Prompt: Codable, Sendable {
    package var prompt: String
    /// A UUID of the client's choosing. A repeated one never runs twice.
    package var messageId: String?
    package var attachments: [MessageAttachment]?

    package init(prompt: String, messageId: String?, attachments: [MessageAttachment]? = nil) {
        self.prompt = prompt
        self.messageId = messageId
        self.attachments = attachments
    }
}

/// A message for a session, or for a new session if none is named.
package struct ChatRequest: Codable, Sendable {
    package var prompt: String
    package var messageId: String?
    package var attachments: [MessageAttachment]?
    package var sessionId: String?
    package var projectId: String?
    package var path: String?
    package var options: SessionOptions?
    /// Trusts the folder first.
    package var trust: Bool?

    package init(prompt: String, messageId: String?, sessionId: String?) {
        self.prompt = prompt
        self.messageId = messageId
        self.sessionId = sessionId
    }
}

/// Confirms that the server has stored a message.
public struct Receipt: Codable, Sendable {
    /// The id that the message has in events and in the message list.
    public var messageId: String

    package init(messageId: String) { self.messageId = messageId }
}

/// Messages that were taken out of a session, so that a client can put them back into its text box.
package struct UnsentMessages: Codable, Sendable {
    package var droppedPrompts: [String]
    package var droppedAttachments: [MessageAttachment]?

    package init(droppedPrompts: [String], attachments: [MessageAttachment] = []) {
        self.droppedPrompts = droppedPrompts
        droppedAttachments = attachments.isEmpty ? nil : attachments
    }
}

package struct CancelRequest: Codable, Sendable {
    /// Whether background tasks end too.
    package var everything: Bool?

    package init(everything: Bool?) { self.everything = everything }
}

/// The result of stopping a turn.
public struct Cancellation: Codable, Sendable {
    /// False if nothing was running.
    public var cancelled: Bool
    /// The text of queued messages that never ran, so that a client can restore it to its text box. Nil if none.
    public var droppedPrompts: [String]?

    /// The images attached to those messages, or nil if none. Their other attachments are named in their text.
    public var droppedAttachments: [MessageAttachment]?

    package init(cancelled: Bool, droppedPrompts: [String] = [], attachments: [MessageAttachment] = []) {
        droppedAttachments = attachments.isEmpty ? nil : attachments
        self.cancelled = cancelled
        self.droppedPrompts = droppedPrompts.isEmpty ? nil : droppedPrompts
    }
}

/// Names the message to go back to.
package struct MessageTarget: Codable, Sendable {
    package var messageId: String

    package init(messageId: String) { self.messageId = messageId }
}

/// A command or skill that a message can invoke as `/name`.
public struct SlashCommand: Codable, Hashable, Sendable {
    /// The name without the leading slash.
    public var name: String
    public var description: String?
    /// A placeholder that describes the command's arguments, if it declares one.
    public var argumentHint: String?
    /// Whether it comes with Claude Code, and not from a skill or a plugin.
    public var isBuiltIn = false

    package init(name: String) { self.name = name }
}
