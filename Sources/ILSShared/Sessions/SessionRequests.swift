/// How Claude Code runs in a session. In a change, nil keeps the present value and empty text removes it.
public struct SessionOptions: Codable, Hashable, Sendable {
    public var model: String?
    /// The model to use while the first is overloaded.
    public var fallbackModel: String?
    public var permissionMode: PermissionMode?
    /// Added to Claude Code's own instructions.
    public var systemPrompt: String?
    /// The most that the whole session may cost, in US dollars. The last turn can exceed it.
    public var maxBudgetUSD: Double?
    /// The most model calls that one message may cause.
    public var maxTurns: Int?
    /// How hard the model thinks: one of its `ClaudeModel.effortLevels`.
    public var effort: String?
    /// Whether a model that supports it answers faster, at a higher price.
    public var fastMode: Bool?
    /// Whether a turn that a usage limit has ended goes on by itself when the limit resets.
    public var continuesAfterLimit: Bool?

    public init(
        model: String? = nil, fallbackModel: String? = nil, permissionMode: PermissionMode? = nil,
        systemPrompt: String? = nil, maxBudgetUSD: Double? = nil, maxTurns: Int? = nil, effort: String? = nil,
        fastMode: Bool? = nil, continuesAfterLimit: Bool? = nil
    ) {
        self.model = model
        self.fallbackModel = fallbackModel
        self.permissionMode = permissionMode
        self.systemPrompt = systemPrompt
        self.maxBudgetUSD = maxBudgetUSD
        self.maxTurns = maxTurns
        self.effort = effort
        self.fastMode = fastMode
        self.continuesAfterLimit = continuesAfterLimit
    }
}

/// A new name or new options. On the wire the options are flattened into the same object as the name.
package struct SessionChange: Codable, Sendable {
    package enum Field: String, CodingKey, CaseIterable, Sendable {
        case name, pinned, isArchived, model, fallbackModel, systemPrompt, maxBudgetUSD, maxTurns, effort, fastMode
        case continuesAfterLimit, isUnread
    }

    package var name: String?
    package var pinned: Bool?
    package var isArchived: Bool?
    package var isUnread: Bool?
    package var options: SessionOptions
    /// The fields to remove, which are `null` on the wire.
    package var unset: [Field] = []

    package init(
        name: String? = nil, pinned: Bool? = nil, isArchived: Bool? = nil, options: SessionOptions = SessionOptions()
    ) {
        self.name = name
        self.pinned = pinned
        self.isArchived = isArchived
        self.options = options
    }

    /// Shows its switches on a session, ahead of the server's answer.
    package func preview(on session: inout Session) {
        session.pinned = pinned ?? session.pinned
        if let isArchived { session.isArchived = isArchived ? true : nil }
    }

    package init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: Field.self)
        name = try container.decodeIfPresent(String.self, forKey: .name)
        pinned = try container.decodeIfPresent(Bool.self, forKey: .pinned)
        isArchived = try container.decodeIfPresent(Bool.self, forKey: .isArchived)
        isUnread = try container.decodeIfPresent(Bool.self, forKey: .isUnread)
        options = try SessionOptions(from: decoder)
        unset = try container.allKeys.filter(container.decodeNil)
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: Field.self)
        for field in unset { try container.encodeNil(forKey: field) }
        try container.encodeIfPresent(name, forKey: .name)
        try container.encodeIfPresent(pinned, forKey: .pinned)
        try container.encodeIfPresent(isArchived, forKey: .isArchived)
        try container.encodeIfPresent(isUnread, forKey: .isUnread)
        try options.encode(to: encoder)
    }
}

/// A folder, by project or by path, and the session's first name and options. On the wire it is one flat object.
package struct NewSession: Codable, Sendable {
    package var projectId: String?
    package var path: String?
    /// Whether it gets a git worktree and a branch of its own.
    package var worktree: Bool?
    /// With `worktree`: the name of the new branch, and the branch or commit that it starts from.
    package var branch: String?
    package var base: String?
    /// Trusts the folder first.
    package var trust: Bool?
    /// If true, an untrusted folder fails with `UNTRUSTED` and a `TrustQuestion`, and no session is created.
    package var needsTrust: Bool?
    package var settings: SessionChange

    private enum CodingKeys: CodingKey { case projectId, path, worktree, branch, base, trust, needsTrust }

    package init(projectId: String? = nil, path: String? = nil, settings: SessionChange) {
        self.projectId = projectId
        self.path = path
        self.settings = settings
    }

    package init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        projectId = try container.decodeIfPresent(String.self, forKey: .projectId)
        path = try container.decodeIfPresent(String.self, forKey: .path)
        worktree = try container.decodeIfPresent(Bool.self, forKey: .worktree)
        branch = try container.decodeIfPresent(String.self, forKey: .branch)
        base = try container.decodeIfPresent(String.self, forKey: .base)
        trust = try container.decodeIfPresent(Bool.self, forKey: .trust)
        needsTrust = try container.decodeIfPresent(Bool.self, forKey: .needsTrust)
        settings = try SessionChange(from: decoder)
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encodeIfPresent(projectId, forKey: .projectId)
        try container.encodeIfPresent(path, forKey: .path)
        try container.encodeIfPresent(worktree, forKey: .worktree)
        try container.encodeIfPresent(branch, forKey: .branch)
        try container.encodeIfPresent(base, forKey: .base)
        try container.encodeIfPresent(trust, forKey: .trust)
        try container.encodeIfPresent(needsTrust, forKey: .needsTrust)
        try settings.encode(to: encoder)
    }
}

package struct ForkRequest: Codable, Sendable {
    package var name: String?
    package var atMessageId: String?
    /// Trusts the folder first.
    package var trust: Bool?

    package init(name: String? = nil, atMessageId: String? = nil) {
        self.name = name
        self.atMessageId = atMessageId
    }
}

package struct AdoptionRequest: Codable, Sendable {
    /// Whether to end the process that has the session open.
    package var takeOver: Bool?
    /// Trusts the folder first.
    package var trust: Bool?

    package init(takeOver: Bool?) { self.takeOver = takeOver }
}

/// The kind of file that a session is exported as.
public struct ExportFormat: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let markdown = Self(rawValue: "markdown")
    public static let json = Self(rawValue: "json")
}

package struct EmptyTrashRequest: Codable, Sendable {
    /// Also deletes Claude Code's own transcripts and side files.
    package var erasesClaudeFiles: Bool?

    package init(erasesClaudeFiles: Bool) { self.erasesClaudeFiles = erasesClaudeFiles }
}

/// What emptying the trash has done.
public struct Erasure: Codable, Equatable, Sendable {
    public var erased = 0
    /// A sentence for each session that stays in the trash, with the reason.
    public var kept: [String] = []

    package init() {}
}
