import ILSShared

/// Everything that a chat process is started with.
package struct LaunchOptions: Sendable {
    /// Where the conversation comes from. The ids are Claude's.
    package enum Start: Equatable, Sendable {
        case new(id: String)
        /// With `atRow`, the conversation continues from that row and abandons the later ones.
        case resume(id: String, atRow: String? = nil)
        /// `of` is a session id or the path of a transcript.
        case fork(of: String, atRow: String, id: String)

        package var isNew: Bool { if case .new = self { true } else { false } }
    }

    package var folder: String
    /// The budget in these options is what this process may spend, since the CLI counts from its own start.
    package var options: SessionOptions
    package var limits: SessionLimits

    package init(folder: String, options: SessionOptions, limits: SessionLimits) {
        self.folder = folder
        self.options = options
        self.limits = limits
    }

    static let protocolArguments = ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose"]

    static let variables = [
        "CLAUDE_CODE_ENABLE_TODO_TOOLS": "1",
        "CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS": "1",
        "CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING": "true",
    ]

    /// Each value is joined to its flag, so that none can be taken for a flag itself.
    /// `holds` is the folder for its `ToolHold`s.
    func arguments(from start: Start, holds: String) -> [String] {
        let values: KeyValuePairs<String, String?> = [
            "permission-prompt-tool": "stdio",
            "thinking-display": "summarized",
            // The CLI does not restore it on resume. Without one, it takes the user's default.
            "permission-mode": options.permissionMode?.rawValue,
            "model": options.model,
            "fallback-model": options.fallbackModel,
            "max-turns": options.maxTurns.map(String.init),
            "max-budget-usd": options.maxBudgetUSD.map { String($0) },
            // Otherwise a resumed session keeps the instructions that it began with.
            "system-prompt-snapshot": options.systemPrompt == nil ? nil : "off",
        ]
        return Self.protocolArguments + ["--include-partial-messages", "--replay-user-messages"]
            + values.compactMap { flag, value in value.map { "--\(flag)=\($0)" } }
            + limits.arguments(hooks: ToolHold.hooks(in: holds)) + start.arguments
    }

    /// Free text goes through standard input, where other users of the machine cannot read it.
    var initialization: JSONValue {
        // Told that each task has its own Stop, the CLI lets subagents in the background outlive an interrupt.
        var initialize: [String: JSONValue] = ["subtype": "initialize", "perTaskStopAffordance": true]
        initialize["appendSystemPrompt"] = options.systemPrompt.map(JSONValue.string)
        return .object(initialize)
    }
}

extension LaunchOptions.Start {
    fileprivate var arguments: [String] {
        switch self {
        case .new(let id): ["--session-id=\(id)"]
        case .resume(let id, let row): ["--resume=\(id)"] + (row.map { ["--resume-session-at=\($0)"] } ?? [])
        case .fork(let parent, let row, let id):
            ["--resume=\(parent)", "--fork-session", "--resume-session-at=\(row)", "--session-id=\(id)"]
        }
    }
}
