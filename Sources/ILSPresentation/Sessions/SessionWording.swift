import ILSShared

extension Session {
    public var title: String {
        name ?? firstPrompt.flatMap(SessionTitle.from) ?? (messageCount > 0 ? "Untitled" : "New session")
    }

    /// Under the title in a chat.
    public var subtitle: String {
        let cost = totalCostUSD.flatMap { $0 > 0 ? Wording.cost($0) : nil }
        return Wording.facts(projectName, gitBranch, cost)
    }

    public var modelLabel: String { model ?? "Default model" }

    /// The labels of the composer's buttons, which have little room.
    public var modelButtonLabel: String { shortModel ?? "Model" }
    public var effortLabel: String { Wording.facts(effort ?? "Effort", fastMode == true ? "fast" : nil) }

    /// What ending its process would cut short.
    package var workSummary: String {
        Wording.facts(
            status.isBusy ? (status == .waiting ? "waiting for an answer" : "working") : nil,
            backgroundTasks.map { Wording.count($0, "background task") },
            scheduledJobs.map { Wording.count($0, "scheduled job") })
    }

    /// After the project's name in a list.
    public var listDetails: String {
        let time = deletedAt.map { "deleted \(Wording.age(of: $0))" } ?? Wording.age(of: lastActiveAt)
        return Wording.facts(machineName, gitBranch, time, Wording.count(messageCount, "message"), shortModel)
    }

    /// Shortens `claude-haiku-4-5-20251001` to `haiku-4-5`, with non-breaking hyphens.
    private var shortModel: String? {
        model?.split(separator: "-").filter { $0 != "claude" && !($0.count == 8 && $0.allSatisfy(\.isNumber)) }
            .joined(separator: "\u{2011}")
    }

    /// True for an external session, until it is continued in ILS.
    public var isReadOnly: Bool { source == .external }

    /// What a list says about where the session is and what it is doing.
    public var badge: (label: String, tone: Tone)? {
        if isArchived == true { return ("Archived", .neutral) }
        if isLive == true {
            return status.badge.map { ("\($0.label) in terminal", $0.tone) } ?? ("Open in terminal", .active)
        }
        if let limit { return limit.willContinue ? ("Waits for the limit", .active) : ("Limit reached", .warning) }
        if source == .external { return ("External", .neutral) }
        guard let backgroundTasks else { return status.badge }
        return (
            Wording.facts(status.badge?.label, Wording.count(backgroundTasks, "task")), status.badge?.tone ?? .active
        )
    }

    /// The title, with nothing in it that a file system or a header could take amiss.
    public func exportName(as format: ExportFormat) -> String {
        let words = title.split { !$0.isLetter && !$0.isNumber }.joined(separator: "-")
        return (words.isEmpty ? "session" : String(words.unicodeScalars.prefix(60)))
            + (format == .json ? ".json" : ".md")
    }

    public var facts: [(label: String, value: String)] {
        let all: KeyValuePairs<String, String?> = [
            "Folder": projectPath,
            "Branch": gitBranch,
            "Model": modelLabel,
            "Effort": effort,
            "Permissions": permissionMode.label,
            "Started": Wording.age(of: createdAt),
            "Messages": Wording.number(messageCount),
            "Context": context?.details,
            "Cost": totalCostUSD.map(Wording.cost),
            "Claude’s id": claudeSessionId,
            "Resume in your terminal": resumeCommand,
        ]
        return all.compactMap { label, value in value.map { (label, $0) } }
    }

    /// What a fork of it is called unless the user says otherwise.
    public var forkName: String {
        let suffix = " (fork)"
        return String(title.unicodeScalars.prefix(SessionRules.nameLimit - suffix.count)) + suffix
    }
}

extension SessionStatus {
    /// Nil for an idle session, which needs no remark.
    public var badge: (label: String, tone: Tone)? {
        switch self {
        case .running: ("Working", .active)
        case .waiting: ("Needs you", .warning)
        case .interrupted: ("Interrupted", .warning)
        case .error: ("Failed", .error)
        default: nil
        }
    }
}

extension PermissionMode {
    public var label: String {
        switch self {
        case .default: "Ask before changes"
        case .acceptEdits: "Accept file edits"
        case .plan: "Plan first"
        case .auto: "Auto"
        case .dontAsk: "Deny instead of asking"
        case .bypassPermissions: "Allow everything"
        default: rawValue
        }
    }
}
