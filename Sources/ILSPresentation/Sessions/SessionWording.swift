import ILSShared

extension Session {
    package var title: String {
        name ?? firstPrompt.map { Wording.oneLine($0, limit: 80) } ?? "New session"
    }

    package var facts: [(label: String, value: String)] {
        let all: KeyValuePairs<String, String?> = [
            "Folder": projectPath,
            "Branch": gitBranch,
            "Started": Wording.age(of: createdAt),
            "Cost": totalCostUSD.map(Wording.cost),
            "Claude’s id": claudeSessionId,
        ]
        return all.compactMap { label, value in value.map { (label, $0) } }
    }

    /// What a fork of it is called unless the user says otherwise.
    package var forkName: String {
        let suffix = " (fork)"
        return String(title.unicodeScalars.prefix(SessionRules.nameLimit - suffix.count)) + suffix
    }
}

extension SessionStatus {
    /// Nil for an idle session, which needs no remark.
    package var badge: (label: String, tone: Tone)? {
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
    package static func choices(allowsBypass: Bool) -> [PermissionMode] {
        known.filter { allowsBypass || $0 != .bypassPermissions }
    }

    package var label: String {
        switch self {
        case .default: "Ask before changes"
        case .acceptEdits: "Accept file edits"
        case .plan: "Plan first"
        case .auto: "Let Claude Code judge"
        case .dontAsk: "Deny instead of asking"
        case .bypassPermissions: "Allow everything"
        default: rawValue
        }
    }
}
