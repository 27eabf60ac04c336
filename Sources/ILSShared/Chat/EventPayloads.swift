import Foundation

/// Blocks of a message. A reply comes in several parts with one `messageId`.
public struct MessagePart: Codable, Hashable, Sendable {
    public var messageId: String
    public var content: [Block]
    /// The index in the message's blocks at which `content` starts, so that applying a part twice is harmless.
    public var blockIndex: Int
    /// For a user's message, its delivery state if Claude has not received it yet.
    public var delivery: Delivery?

    package init(messageId: String, content: [Block], blockIndex: Int = 0, delivery: Delivery? = nil) {
        self.messageId = messageId
        self.content = content
        self.blockIndex = blockIndex
        self.delivery = delivery
    }
}

/// Reports that a permission request is no longer pending, whoever answered it.
public struct PermissionResolution: Codable, Hashable, Sendable {
    public var requestId: String
    public var decision: PermissionDecision

    package init(requestId: String, decision: PermissionDecision) {
        self.requestId = requestId
        self.decision = decision
    }
}

/// What a session is doing now.
public struct SessionState: Codable, Hashable, Sendable {
    public var status: SessionStatus
    /// Why the last turn was interrupted or failed, unless a message already says so.
    public var reason: String?
    /// The number of commands and subagents running in the background, or nil if there are none.
    public var backgroundTasks: Int?
    /// True if the status is `running` only because of them, so that there is no turn to stop.
    public var isBetweenTurns: Bool?
    /// True while a `claude` that ILS did not start has the session open. `status` is then that process's.
    public var isLive: Bool?
    /// Present if a usage limit ended the last turn.
    public var limit: UsageLimit?

    package init(status: SessionStatus, reason: String? = nil, backgroundTasks: Int = 0) {
        self.status = status
        self.reason = reason
        self.backgroundTasks = backgroundTasks > 0 ? backgroundTasks : nil
    }
}

/// How a turn ended.
public struct TurnResult: Codable, Hashable, Sendable {
    /// `success`, `error_model_call`, or Claude Code's word for another ending, such as `error_max_turns`.
    public var subtype: String
    public var isError = false
    /// Whether the turn was stopped before it finished.
    public var cancelled = false
    public var durationMs = 0
    public var usage = Usage()
    /// The cost of this turn alone, in US dollars.
    public var costUSD = 0.0
    /// The cost of the whole session so far, including this turn, in US dollars.
    public var totalCostUSD = 0.0
    /// How full the context window is after the turn, or nil if that is not known.
    public var context: ContextUse?

    package init(subtype: String) { self.subtype = subtype }
}

/// Counts of tokens. `inputTokens` leaves out those that were read from the cache or written to it.
public struct Usage: Codable, Hashable, Sendable {
    public var inputTokens = 0
    public var outputTokens = 0
    public var cacheReadInputTokens = 0
    public var cacheCreationInputTokens = 0

    package init() {}
}

/// Why a turn failed, or could not begin.
public struct ChatFailure: Codable, Hashable, Sendable {
    public var code: ErrorCode
    /// A sentence for a person.
    public var message: String
    /// The id of the `system` message that reports this failure in the message list, if there is one.
    public var messageId: String?

    package init(_ code: ErrorCode, _ message: String, messageId: String? = nil) {
        self.code = code
        self.message = message
        self.messageId = messageId
    }
}

/// An event that comes from neither the user nor the model. Which fields are present depends on `subtype`.
public struct SystemEvent: Codable, Hashable, Sendable {
    public var subtype: Subtype
    /// A sentence for a person.
    public var text: String?
    /// With `delivery`, the id of the message concerned. With `notice`, `compaction` and `backgroundTask`, the id of
    /// the new `system` message.
    public var messageId: String?
    /// The kind of the new `system` message, if the event adds one. With `rateLimit`, `info` or `error`.
    public var kind: NoticeKind?
    /// With `delivery`, the message's new state.
    public var delivery: Delivery?
    /// With `turnStart`, the id for `claude --resume`.
    public var claudeSessionId: String?
    /// With `turnStart`, the model that runs the turn.
    public var model: String?
    /// With `turnStart`, the permission mode in effect.
    public var permissionMode: PermissionMode?
    /// With `retry`, the number of this attempt, out of `maxAttempts`.
    public var attempt: Int?
    public var maxAttempts: Int?
    /// With `retry`, the milliseconds until the next attempt.
    public var delayMs: Int?
    /// With `retry`, the HTTP status of the failed call. Nil if there was no response.
    public var errorStatus: Int?
    /// With `rateLimit`, when the limit resets, if that is known.
    public var resetsAt: Date?
    /// With `changes`, the `Message.changes` of the message with `messageId`.
    public var changes: TurnChanges?
    /// With `tasks`, those that are new or have changed. A client that connects gets them all.
    public var tasks: [SessionTask]?

    package init(_ subtype: Subtype, text: String? = nil, messageId: String? = nil) {
        self.subtype = subtype
        self.text = text
        self.messageId = messageId
    }

    /// The kind of a system event. Ignore an event whose subtype you do not know, or show its `text`.
    public struct Subtype: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        /// A turn begins.
        public static let turnStart = Self(rawValue: "init")
        /// A model call failed and will be retried. Discard what it had written so far.
        public static let retry = Self(rawValue: "retry")
        /// A usage limit is near or reached. An event without `text` clears the warning.
        public static let rateLimit = Self(rawValue: "rateLimit")
        /// Claude Code summarized the conversation to free space in the context window.
        public static let compaction = Self(rawValue: "compaction")
        /// A background command or subagent ended.
        public static let backgroundTask = Self(rawValue: "backgroundTask")
        /// Any other `system` message was added.
        public static let notice = Self(rawValue: "notice")
        /// The delivery state of a user's message changed.
        public static let delivery = Self(rawValue: "delivery")
        /// The block being written was abandoned: forget its deltas.
        public static let discardPartial = Self(rawValue: "discardPartial")
        /// A turn has changed files.
        public static let changes = Self(rawValue: "changes")
        /// Tasks have started, printed, begun to listen or ended.
        public static let tasks = Self(rawValue: "tasks")
        /// `Session.check` or `Session.setup` has changed.
        public static let runChanged = Self(rawValue: "runChanged")
        /// Sent only when a client connects: `text` has the duration, tokens and cost of the last turn.
        public static let lastTurn = Self(rawValue: "lastTurn")
    }
}
