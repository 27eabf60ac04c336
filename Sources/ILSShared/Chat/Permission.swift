/// A tool call that waits for the user's approval.
public struct Permission: Codable, Hashable, Sendable {
    public var requestId: String
    public var sessionId: String
    public var toolName: String
    public var toolInput: JSONValue
    public var toolUseId: String?
    /// What `allowAlways` would allow, one phrase each. Absent if Claude Code offers nothing to remember.
    public var alwaysAllows: [String]?
    /// Why Claude Code asks, if it says.
    public var reason: String?
    /// The file that is really concerned, if the input names it through a link or not as a path.
    public var realPath: String?
    /// For a tool that writes a file: the hunks of a unified diff against the file as it is on disk.
    /// Absent if that file is binary, unreadable or over 2 MB.
    public var diff: String?
    /// For a tool that writes a file: whether the file is there already.
    public var fileExists: Bool?
    /// Changes whenever `realPath`, `diff` or `fileExists` does.
    public var revision: String?
    /// The subagent that asks. Absent if Claude itself does.
    public var agent: String?
    /// In the list of all that wait, the session's title and folder.
    public var sessionTitle: String?
    public var projectPath: String?

    package init(requestId: String, sessionId: String, toolName: String, toolInput: JSONValue) {
        self.requestId = requestId
        self.sessionId = sessionId
        self.toolName = toolName
        self.toolInput = toolInput
    }

    /// The `toolName` of the question whether a server from a project's `.mcp.json` may start. No turn waits for it.
    public static let projectServerTool = "ProjectMCPServer"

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

/// A decision, with what goes along with it.
public struct PermissionAnswer: Codable, Sendable {
    public var decision: PermissionDecision
    /// With a denial: what to tell Claude.
    public var reason: String?
    /// For `AskUserQuestion`: each question's text, with its answer.
    public var answers: [String: String]?
    /// With an approval: the permission mode to go on in.
    public var mode: PermissionMode?
    /// That of the permission as it was shown. An approval is refused if it has changed since.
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
