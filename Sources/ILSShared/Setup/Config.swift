/// Whom a piece of Claude Code's configuration applies to.
public struct ConfigScope: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The user, in every project.
    public static let user = Self(rawValue: "user")
    /// Everyone who works on a project.
    public static let project = Self(rawValue: "project")
    /// The user, in one project.
    public static let local = Self(rawValue: "local")
    /// Everyone on the machine, by an administrator's policy. ILS only reads these.
    public static let managed = Self(rawValue: "managed")
    /// An MCP server that comes with a plugin.
    public static let plugin = Self(rawValue: "plugin")
    /// In a query for MCP servers: the managed ones and those of plugins.
    public static let provided = Self(rawValue: "provided")
}

/// The result of checking a settings text.
public struct ConfigValidation: Codable, Equatable, Sendable {
    /// Whether no problem was found. Unless there is a `note`, Claude Code would then use all of the text.
    public var isValid: Bool
    /// The problems as sentences.
    public var errors: [String]
    /// The same problems, with their lines and columns.
    public var problems: [TextProblem]
    /// Present if only the syntax was checked, with the reason why Claude Code could not be asked.
    public var note: String?

    package init(_ problems: [TextProblem], note: String? = nil) {
        self.note = note
        self.problems = problems
        isValid = problems.isEmpty
        errors = problems.map(\.description)
    }
}

/// A settings file or a CLAUDE.md. One that does not exist yet is empty.
public struct ConfigText: Codable, Equatable, Sendable {
    public var scope: ConfigScope
    public var path: String
    /// The file's text. In settings, secrets are masked as `***`; saving a mask keeps the real value.
    public var text: String
    /// The settings, if the text is JSON.
    public var content: JSONValue?
    /// Identifies this version of the file. Pass it when saving, to get `CONFLICT` if the file has changed since.
    public var revision: String
    /// Whether no problem was found in the text.
    public var isValid = true
    /// The problems as sentences, if there are any.
    public var errors: [String]?
    /// The same problems, with their lines and columns.
    public var problems: [TextProblem]?
    /// Why Claude Code does not use the file at present.
    public var note: String?

    package init(scope: ConfigScope, path: String, text: String, revision: String) {
        self.scope = scope
        self.path = path
        self.text = text
        self.revision = revision
    }
}

package struct ConfigUpdate: Codable, Sendable {
    package var scope: ConfigScope?
    package var projectId: String?
    package var text: String?
    package var content: JSONValue?
    package var revision: String?

    package init(scope: ConfigScope? = nil, projectId: String? = nil, text: String?, revision: String? = nil) {
        self.scope = scope
        self.projectId = projectId
        self.text = text
        self.revision = revision
    }
}

/// The settings that Claude Code says it uses.
public struct EffectiveSettings: Codable, Equatable, Sendable {
    public var values: [EffectiveValue] = []
    public var rules: [PermissionRule] = []
    /// Values in the files that Claude Code ignores or was not asked about. Each has a `note` that says why.
    public var ignoredValues: [EffectiveValue]?
    /// Permission rules in the files that are not in effect. Each has a `note` that says why.
    public var ignoredRules: [PermissionRule]?
    /// One sentence for each settings file that is ignored, with the reason.
    public var notes: [String] = []

    package init() {}
}

/// One effective setting, with the scope that it comes from.
public struct EffectiveValue: Codable, Hashable, Sendable {
    /// The dotted key path, such as `permissions.defaultMode`. Lists are merged across scopes, so a list's key can
    /// occur once for each scope.
    public var key: String
    public var value: JSONValue
    public var scope: ConfigScope
    /// The scopes whose value for this key is overridden by this one.
    public var overrides: [ConfigScope] = []
    /// Why Claude Code ignores the value, or how it interprets it differently from what is written.
    public var note: String?

    package init(key: String, value: JSONValue, scope: ConfigScope) {
        self.key = key
        self.value = value
        self.scope = scope
    }
}

/// A rule in the settings that allows a tool call, denies it, or has Claude Code ask.
public struct PermissionRule: Codable, Hashable, Identifiable, Sendable {
    /// What Claude Code does with a tool call that matches the rule.
    public struct Behavior: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let allow = Self(rawValue: "allow")
        public static let ask = Self(rawValue: "ask")
        public static let deny = Self(rawValue: "deny")
    }

    /// The id to pass to `ILSClient.removePermissionRule`.
    public var id: String
    /// Such as `Bash(npm test)`.
    public var rule: String
    public var behavior: Behavior
    public var scope: ConfigScope
    /// Why Claude Code does not use it.
    public var note: String?

    package init(id: String, rule: String, behavior: Behavior, scope: ConfigScope) {
        self.id = id
        self.rule = rule
        self.behavior = behavior
        self.scope = scope
    }
}

package struct Enablement: Codable, Sendable {
    package var enabled: Bool
    package init(_ enabled: Bool) { self.enabled = enabled }
}
