import Foundation

/// One step of a conversation. It has the same id in events, in the message list and in forks.
public struct Message: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    public var sessionId: String
    public var role: Role
    /// What a `system` message is about. Nil for other roles.
    public var kind: NoticeKind?
    /// The plain text of the text blocks.
    public private(set) var content: String
    /// The parts of the message, in order. Setting them updates `content`.
    public var blocks: [Block] {
        didSet { content = Self.text(of: blocks) }
    }
    /// Present only for a user's message that Claude has not received yet.
    public var delivery: Delivery?
    /// On the last reply of a turn that changed files, how much it changed.
    public var changes: TurnChanges?
    public var createdAt: Date

    package init(
        id: String, sessionId: String, role: Role, kind: NoticeKind? = nil, blocks: [Block], createdAt: Date
    ) {
        self.id = id
        self.sessionId = sessionId
        self.role = role
        self.kind = kind
        self.content = Self.text(of: blocks)
        self.blocks = blocks
        self.createdAt = createdAt
    }

    private static func text(of blocks: [Block]) -> String {
        blocks.compactMap { if case .text(let text) = $0 { text } else { nil } }.joined(separator: "\n\n")
    }

    /// The author of a message. No role will be added: anything that is neither the user's nor Claude's is `system`,
    /// with a `kind`. Tool results have the role `user`.
    public enum Role: String, Codable, Sendable {
        case user, assistant, system
    }
}

/// What a `system` message is about.
public struct NoticeKind: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let info = Self(rawValue: "info")
    public static let stopped = Self(rawValue: "stopped")
    public static let compaction = Self(rawValue: "compaction")
    public static let backgroundTask = Self(rawValue: "backgroundTask")
    public static let error = Self(rawValue: "error")
}

/// The delivery state of a user's message.
public struct Delivery: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// It waits behind the running turn.
    public static let queued = Self(rawValue: "queued")
    /// A crash prevented its delivery. It is kept, and is delivered when it is sent again or before the next message.
    public static let unsent = Self(rawValue: "unsent")
    /// In events only: Claude has received it.
    public static let taken = Self(rawValue: "taken")
    /// In events only: it was removed from the queue.
    public static let dropped = Self(rawValue: "dropped")
}

extension Message {
    /// Whether a person wrote it. Tool results have the user's role too.
    package var isPrompt: Bool {
        role == .user && !blocks.contains { if case .toolResult = $0 { true } else { false } }
    }
}
