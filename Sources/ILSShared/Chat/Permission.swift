/// A tool call that waits for the user's approval.
public struct Permission: Codable, Hashable, Sendable {
    /// The id to pass to `ILSClient.answer(_:with:)`.
    public var requestId: String
    public var sessionId: String
    public var toolName: String
    public var toolInput: JSONValue
    /// The id of the `ToolUse` that is waiting, if it is known.
    public var toolUseId: String?
    /// What `allowAlways` would allow, one phrase each. Absent if Claude Code offers nothing to remember.
    public var alwaysAllows: [String]?
    /// Why Claude Code asks, if it says.
    public var reason: String?
    /// The resolved path of the affected file, if the input names it through a symbolic link or not as a path.
    public var realPath: String?
    /// For a tool that writes a file: the hunks of a unified diff against the file as it is on disk.
    /// Absent if that file is binary, unreadable or over 2 MB.
    public var diff: String?
    /// For a tool that writes a file: whether the file is there already.
    public var fileExists: Bool?
    /// True once the file has changed on disk since the request was first shown.
    public var hasFileChanged: Bool?
    /// Changes whenever `realPath`, `diff` or `fileExists` does. Pass it back in `PermissionAnswer.revision`.
    public var revision: String?
    /// The subagent that is asking, or nil if the main conversation is.
    public var agent: String?
    /// The session's title. Present only in the list of pending requests across all sessions.
    public var sessionTitle: String?
    /// The session's folder. Present only in that list too.
    public var projectPath: String?
    /// Set in a list of several machines' requests, like `machineName`.
    public var machineId: String?
    public var machineName: String?

    package init(requestId: String, sessionId: String, toolName: String, toolInput: JSONValue) {
        self.requestId = requestId
        self.sessionId = sessionId
        self.toolName = toolName
        self.toolInput = toolInput
    }

    /// The `toolName` of a request to let a server from a project's `.mcp.json` start. No turn waits for its answer.
    public static let projectServerTool = "ProjectMCPServer"

    /// The `toolName` of an MCP server's own question. `toolInput` has `server`, `message`, and either `url` or a JSON
    /// `schema`. Allow it with `answers` by the schema's property names, or deny it.
    public static let mcpQuestionTool = "MCPQuestion"

    package var isAboutProjectServer: Bool { toolName == Self.projectServerTool }
}

/// The answer to an approval.
public struct PermissionDecision: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    public static let allow = Self(rawValue: "allow")
    /// Also allows what the permission's `alwaysAllows` lists.
    public static let allowAlways = Self(rawValue: "allowAlways")
    public static let deny = Self(rawValue: "deny")
    /// In events only: the turn ended before anyone answered.
    public static let withdrawn = Self(rawValue: "withdrawn")
}

/// The user's reply to a permission request: a decision and its optional details.
public struct PermissionAnswer: Codable, Sendable {
    public var decision: PermissionDecision
    /// With a denial: what to tell Claude.
    public var reason: String?
    /// For `AskUserQuestion`: each question's text, with its answer.
    public var answers: [String: String]?
    /// With an approval: the permission mode to switch to. Nil keeps the current one.
    public var mode: PermissionMode?
    /// The `Permission.revision` that the user saw. An approval fails with `CONFLICT` if it has changed since.
    public var revision: String?

    public init(
        _ decision: PermissionDecision, reason: String? = nil, answers: [String: String]? = nil,
        mode: PermissionMode? = nil
    ) {
        self.decision = decision
        self.reason = reason
        self.answers = answers
        self.mode = mode
    }
}
