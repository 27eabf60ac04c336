import HostSystem
import ILSShared

/// Starts `claude` only to ask it something. A probe calls no model, runs no hook, starts no MCP server of its own
/// accord and leaves no transcript.
extension ClaudeProgram {
    /// Where a probe runs.
    package struct Place: Hashable, Sendable {
        package let path: String
        /// Whether the folder's own configuration is loaded. The folder must then be trusted.
        let isProject: Bool

        package static func emptyFolder(_ path: String) -> Place { Place(path: path, isProject: false) }
        package static func trustedProject(_ path: String) -> Place { Place(path: path, isProject: true) }
    }

    package struct LoadedSkill: Sendable {
        package let description: String
        package let isOff: Bool
    }

    package func models(in place: Place) async throws -> [ClaudeModel] {
        let reply = try await probe(place, isBare: hasManagedHooks(in: place)) {
            try await $0.ask(["subtype": "initialize"])
        }
        return (reply["models"]?.array ?? []).compactMap { model in
            guard let id = model["value"]?.string else { return nil }
            var listed = ClaudeModel(
                id: id, name: model["displayName"]?.string ?? id, description: model["description"]?.string)
            listed.resolvedId = model["resolvedModel"]?.string
            listed.effortLevels = model["supportedEffortLevels"]?.array?.compactMap(\.string)
            listed.supportsFastMode = model["supportsFastMode"]?.bool
            return listed
        }
    }

    /// Empty unless the login is that of a subscription, and if asking would run an administrator's hooks.
    package func planWindows(in place: Place) async throws -> [PlanWindow] {
        guard try await !hasManagedHooks(in: place) else { return [] }
        return try await probe(place, isBare: false) {
            PlanWindow.all(inUsage: try await $0.ask(ClaudeProcess.usageRequest))
        }
    }

    /// The mode that a chat in this trusted folder starts in if it is given none.
    package func defaultMode(in folder: String, allowsBypass: Bool) async throws -> PermissionMode? {
        let limit: JSONValue = allowsBypass ? [:] : ["disableBypassPermissionsMode": "disable"]
        return try await probe(.trustedProject(folder), settings: ["permissions": limit]) {
            try await $0.ask(["subtype": "initialize"])["current_permission_mode"]?.string.map(PermissionMode.init)
        }
    }

    package func settings(in place: Place) async throws -> SettingsReport {
        try await probe(place) { process in
            SettingsReport(
                settings: try await process.ask(["subtype": "get_settings"]),
                rules: try await process.ask(["subtype": "list_permission_rules"]),
                hooks: try await process.ask(["subtype": "get_hooks_listing"]))
        }
    }

    /// Asks how Claude Code interprets these settings, using a temporary configuration in `scratchFolder`.
    package func reading(of settings: JSONNode, scratchFolder: String) async throws -> SettingsReading {
        // Environment variables would apply to the probe itself, and the CLI accepts any value for them.
        let variables = settings["env"].flatMap { $0.kind == .object ? $0 : nil }
        let harmless = JSONNode.object(
            settings.members.map { ($0.key, $0.key == "env" && variables != nil ? nil : $0) })
        let file = ClaudeFile(.settings, "\(scratchFolder)/settings.json")
        try await offload { try file.write(Array(harmless.oneLine.utf8)) }
        let reply = try await withSetup(in: scratchFolder).probe(.emptyFolder(scratchFolder)) {
            try await $0.ask(["subtype": "get_settings"])
        }
        let reading = SettingsReport(settings: reply, rules: [:], hooks: [:]).reading(of: file, in: .user)
        guard reading.errors.isEmpty else { return reading }
        var accepted = reading.accepted?.object ?? [:]
        accepted["env"] = variables?.value
        return SettingsReading(accepted: .object(accepted), errors: [])
    }

    /// The skills that Claude Code loads, by name. Nil if asking would run an administrator's hooks.
    package func skills(in place: Place) async throws -> [String: LoadedSkill]? {
        guard try await !hasManagedHooks(in: place) else { return nil }
        let reply = try await probe(place, isBare: false) { try await $0.ask(["subtype": "get_skills_dialog"]) }
        let skills = (reply["skills"]?.array ?? []).flatMap { skill in
            let loaded = LoadedSkill(description: skill["description"]?.string ?? "", isOff: skill["state"] == "off")
            return [skill["name"]?.string].compactMap(\.self).map { ($0, loaded) }
        }
        return Dictionary(skills) { first, _ in first }
    }

    /// Whether an administrator's hooks apply. Only `--bare` disables those, and it also leaves out skills, plugins and
    /// a subscription's login.
    func hasManagedHooks(in place: Place) async throws -> Bool {
        try await probe(place) {
            try await $0.ask(["subtype": "get_hooks_listing"])["policy"]?["policyHookCount"]?.number
        }
            ?? 0 > 0
    }

    /// `server` is the one managed MCP server that may start.
    func probe<Answer: Sendable>(
        _ place: Place, isBare: Bool = true, arguments: [String] = [], settings: [String: JSONValue] = [:],
        startingManaged server: String? = nil, _ ask: (ClaudeProcess) async throws -> Answer
    ) async throws -> Answer {
        let process = try await startProbe(
            place, isBare: isBare, arguments: arguments, settings: settings, startingManaged: server)
        do {
            let answer = try await ask(process)
            await process.stop()
            return answer
        } catch {
            await process.stop()
            throw error
        }
    }

    /// The caller must stop the process.
    func startProbe(
        _ place: Place, isBare: Bool, arguments: [String], settings: [String: JSONValue] = [:],
        startingManaged server: String?
    ) async throws -> ClaudeProcess {
        var settings = settings.merging(["disableAllHooks": true, "apiKeyHelper": ""]) { $1 }
        var flags = ["--no-session-persistence"] + (isBare ? ["--bare"] : []) + arguments
        if !place.isProject { flags.append("--setting-sources=user") }
        if let managed = await offload({ ManagedServers.exist ? ManagedServers.entries.map(\.key) : nil }) {
            settings["deniedMcpServers"] = .array(managed.filter { $0 != server }.map { ["serverName": .string($0)] })
        } else {
            flags.append("--strict-mcp-config")
        }
        flags.append("--settings=\(JSONNode(.object(settings)).oneLine)")
        let child = try await ChildProcess.start(command(LaunchOptions.protocolArguments + flags, in: place.path))
        return ClaudeProcess(child, reader: OutputReader())
    }

    /// The same program with this folder in place of `~/.claude`.
    func withSetup(in folder: String) -> ClaudeProgram {
        let variables = ["CLAUDE_CONFIG_DIR": folder, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"]
        return ClaudeProgram(path: path, environment: environment.merging(variables) { $1 })
    }
}
