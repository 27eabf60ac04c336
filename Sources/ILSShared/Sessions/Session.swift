import Foundation

/// A conversation with Claude Code in one folder. Its id never changes.
public struct Session: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    /// The id for `claude --resume`. Absent before the first message; `/clear` changes it.
    public var claudeSessionId: String?
    /// The name that the user gave the session, or else its transcript's title. Nil if it has neither.
    public var name: String?
    /// The start of the first message.
    public var firstPrompt: String?
    /// For a session in a worktree, this is the project of the repository's main checkout.
    public var projectId: String?
    public var projectName: String?
    /// The folder in which Claude works.
    public var projectPath: String
    /// True if `projectPath` is in a linked git worktree.
    public var isInWorktree: Bool?
    /// True if `projectPath` no longer exists, which makes the session read-only. Always nil in lists.
    public var isFolderMissing: Bool?
    /// Present while the folder is not trusted, during which the session accepts no messages. Always nil in lists.
    public var trustQuestion: TrustQuestion?
    package var encodedProjectPath: String?
    public var gitBranch: String?
    public var model: String?
    /// This and the next seven properties are the session's options. `SessionOptions` describes them.
    public var fallbackModel: String?
    public var permissionMode = PermissionMode.default
    public var systemPrompt: String?
    public var maxBudgetUSD: Double?
    public var maxTurns: Int?
    public var effort: String?
    public var fastMode: Bool?
    public var continuesAfterLimit: Bool?
    /// An `external` session belongs to a `claude` outside ILS, and is read-only until it is adopted.
    public var source = SessionSource.ils
    /// True while a `claude` that ILS did not start has the session open. `status` is then that process's.
    public var isLive: Bool?
    /// Whether the user pinned the session, which keeps its transcript when Claude Code deletes old ones.
    public var pinned = false
    /// True while the session is archived, which hides it from lists until something new is said in it. Otherwise nil.
    public var isArchived: Bool?
    /// True from the end of a turn that ran in ILS until a device shows the session. Otherwise nil.
    public var isUnread: Bool?
    /// The start of that turn's last reply, or why it failed.
    public var lastReply: String?
    /// What that turn changed.
    public var lastChanges: TurnChanges?
    /// While Claude works in ILS, its latest tool call in a few words.
    public var step: String?
    /// The shell command that resumes the session in the user's terminal. Nil before the first message.
    public var resumeCommand: String?
    public var status = SessionStatus.idle
    /// The number of commands and subagents running in the background, or nil if there are none.
    public var backgroundTasks: Int?
    /// The number of jobs that Claude has scheduled for itself, or nil if there are none.
    public var scheduledJobs: Int?
    /// Present if a usage limit ended the last turn.
    public var limit: UsageLimit?
    /// The latest run of the project's check, if there has been one.
    public var check: CommandRun?
    /// The latest run of the project's set-up command, unless it passed.
    public var setup: CommandRun?
    public var messageCount = 0
    /// The cost in US dollars as Claude Code reported it, or nil if it reported none. A fork made by ILS starts at
    /// zero.
    public var totalCostUSD: Double?
    /// How full the context window was after the last turn that ran in ILS, if any did.
    public var context: ContextUse?
    /// The id of the session that this one is a fork of.
    public var forkedFrom: String?
    public var createdAt: Date
    public var lastActiveAt: Date
    /// Present while the session is in the trash.
    public var deletedAt: Date?
    /// Set in a list of several machines' sessions, like `machineName`.
    public var machineId: String?
    public var machineName: String?

    package init(id: String, projectPath: String, createdAt: Date) {
        self.id = id
        self.projectPath = projectPath
        self.createdAt = createdAt
        self.lastActiveAt = createdAt
    }
}

/// How full the model's context window is.
public struct ContextUse: Codable, Hashable, Sendable {
    /// The number of tokens that the model was given in its last call.
    public var tokens: Int
    /// The size of the context window in tokens, or nil if Claude Code does not report it.
    public var window: Int?

    package init(tokens: Int, window: Int?) {
        self.tokens = tokens
        self.window = window
    }
}

/// Whether Claude is at work in a session, and otherwise how its last turn ended.
public struct SessionStatus: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let idle = Self(rawValue: "idle")
    public static let running = Self(rawValue: "running")
    /// An approval waits for an answer.
    public static let waiting = Self(rawValue: "waiting")
    /// The `claude` process ended in the middle of a turn. The next message resumes from there.
    public static let interrupted = Self(rawValue: "interrupted")
    /// The last turn failed.
    public static let error = Self(rawValue: "error")

    /// Whether a turn is under way.
    public var isBusy: Bool { self == .running || self == .waiting }
}

/// Whether ILS runs a session, or a `claude` outside ILS does.
public struct SessionSource: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let ils = Self(rawValue: "ils")
    public static let external = Self(rawValue: "external")
}

/// What Claude Code may do without asking.
public struct PermissionMode: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let `default` = Self(rawValue: "default")
    public static let acceptEdits = Self(rawValue: "acceptEdits")
    public static let plan = Self(rawValue: "plan")
    public static let auto = Self(rawValue: "auto")
    public static let dontAsk = Self(rawValue: "dontAsk")
    /// Only on a server started with `--allow-bypass`.
    public static let bypassPermissions = Self(rawValue: "bypassPermissions")

    package static let known: [Self] = [.default, .acceptEdits, .plan, .auto, .dontAsk, .bypassPermissions]
}
