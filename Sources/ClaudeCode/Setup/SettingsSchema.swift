import ILSShared

/// The mistakes for which Claude Code ignores a whole settings file. Keys that are not named here are never faulted.
package enum SettingsSchema {
    private indirect enum Shape: Sendable {
        case text, flag, number, list, listOfTexts, positiveInteger
        case word([String])
        case object([String: Shape] = [:], required: [String] = [])
        /// An object with any names.
        case map(Shape)
        case either(Shape, Shape)
    }

    private static let textKeys = [
        "$schema", "advisorModel", "agent", "apiKeyHelper", "autoMemoryDirectory", "awsAuthRefresh",
        "awsCredentialExport", "gcpAuthRefresh", "language", "minimumVersion", "model", "otelHeadersHelper",
        "outputStyle", "plansDirectory", "prUrlTemplate",
    ]
    private static let flagKeys = [
        "alwaysThinkingEnabled", "autoCompactEnabled", "autoMemoryEnabled", "disableAllHooks",
        "enableAllProjectMcpServers", "fastMode", "fastModePerSessionOptIn", "includeCoAuthoredBy",
        "includeGitInstructions", "prefersReducedMotion", "promptSuggestionEnabled", "respectGitignore",
        "showThinkingSummaries", "showTurnDuration", "skipDangerousModePermissionPrompt", "skipWebFetchPreflight",
        "spinnerTipsEnabled", "syntaxHighlightingDisabled", "terminalProgressBarEnabled", "verbose", "voiceEnabled",
    ]
    private static let listKeys = [
        "allowedHttpHookUrls", "availableModels", "claudeMdExcludes", "companyAnnouncements", "disabledMcpjsonServers",
        "enabledMcpjsonServers", "fallbackModel", "httpHookAllowedEnvVars",
    ]
    private static let objectKeys = [
        "autoMode", "env", "modelOverrides", "pluginConfigs", "spinnerVerbs", "worktree",
    ]

    private static let settings: Shape = {
        let modes = ["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]
        var members: [String: Shape] = [
            "permissions": .object([
                "allow": .list, "ask": .list, "deny": .list, "additionalDirectories": .listOfTexts,
                "defaultMode": .word(modes), "disableBypassPermissionsMode": .word(["disable"]),
            ]),
            "sandbox": .object([
                "enabled": .flag, "autoAllowBashIfSandboxed": .flag, "allowUnsandboxedCommands": .flag,
                "excludedCommands": .listOfTexts, "network": .object(), "filesystem": .object(),
            ]),
            "statusLine": .object(
                ["type": .word(["command"]), "command": .text, "padding": .number], required: ["type", "command"]),
            "fileSuggestion": .object(["type": .word(["command"]), "command": .text], required: ["type", "command"]),
            "autoUpdatesChannel": .word(["latest", "stable", "rc"]),
            "defaultShell": .word(["bash", "powershell"]),
            "attribution": .either(.flag, .object(["commit": .text, "pr": .text])),
            "cleanupPeriodDays": .positiveInteger,
            "enabledPlugins": .map(.either(.flag, .list)),
            "skillOverrides": .map(.word(["on", "name-only", "user-invocable-only", "off"])),
        ]
        let plain = [(textKeys, Shape.text), (flagKeys, .flag), (listKeys, .listOfTexts), (objectKeys, .object())]
        for (keys, shape) in plain {
            for key in keys { members[key] = shape }
        }
        return .object(members)
    }()

    package static func problems(in bytes: [UInt8]) -> [TextProblem] {
        do {
            return problems(in: try JSONDocument(bytes))
        } catch {
            return [error]
        }
    }

    static func problems(in document: JSONDocument) -> [TextProblem] {
        mismatches(of: document.root, with: settings, at: []).prefix(50).map { node, rule in
            document.problem("\(rule), or Claude Code ignores the whole file.", at: node)
        }
    }

    private static func mismatches(of node: JSONNode, with shape: Shape, at path: [String]) -> [(JSONNode, String)] {
        guard fits(node, shape) else { return [(node, "\(path.joined(separator: ".")) must be \(noun(for: shape))")] }
        return node.members.flatMap { member in
            Self.shape(of: member.key, in: shape).map { mismatches(of: member, with: $0, at: path + [member.key]) }
                ?? []
        }
    }

    private static func shape(of key: String, in shape: Shape) -> Shape? {
        switch shape {
        case .object(let members, _): members[key]
        case .map(let value): value
        case .either(_, let second): Self.shape(of: key, in: second)
        default: nil
        }
    }

    private static func fits(_ node: JSONNode, _ shape: Shape) -> Bool {
        switch shape {
        case .text: node.kind == .string
        case .flag: node.kind == .bool
        case .number: node.kind == .number
        case .list: node.kind == .array
        case .listOfTexts: node.kind == .array && node.strings.count == node.elements.count
        case .positiveInteger: node.number.map { $0 >= 1 && $0 == $0.rounded() } ?? false
        case .word(let words): node.string.map(words.contains) ?? false
        case .object(_, let required): node.kind == .object && required.allSatisfy { node[$0] != nil }
        case .map: node.kind == .object
        case .either(let first, let second): fits(node, first) || fits(node, second)
        }
    }

    private static func noun(for shape: Shape) -> String {
        switch shape {
        case .text: "text in quotes"
        case .flag: "true or false"
        case .number: "a number"
        case .list: "a list in [ and ]"
        case .listOfTexts: "a list in [ and ] of texts in quotes"
        case .positiveInteger: "a whole number above 0"
        case .word(let words): "one of " + words.joined(separator: ", ")
        case .object(_, let required) where !required.isEmpty: "an object with " + required.joined(separator: " and ")
        case .object, .map: "an object in { and }"
        case .either(let first, let second): "\(noun(for: first)) or \(noun(for: second))"
        }
    }
}
