import ILSShared

/// The options that can change while a chat process runs.
extension ClaudeProcess {
    /// A command by which the user changes an option, without the CLI reporting that.
    package enum OptionCommand: Sendable {
        case model, effort, defaultEffort, fastMode

        package init?(_ prompt: String) {
            let words = prompt.prefix(100).split(whereSeparator: \.isWhitespace)
            switch (prompt.hasPrefix("/") ? words.first : nil, words.dropFirst().first) {
            case ("/model", _?): self = .model
            case ("/effort", "auto"?): self = .defaultEffort
            case ("/effort", let level?) where !["status", "current", "help"].contains(level): self = .effort
            case ("/fast", _): self = .fastMode
            default: return nil
            }
        }
    }

    /// Switches the model. Nil restores the user's default.
    package func setModel(_ model: String?) async throws {
        try await ask(["subtype": "set_model", "model": .string(model ?? "default")])
    }

    package func setPermissionMode(_ mode: PermissionMode) async throws {
        try await ask(["subtype": "set_permission_mode", "mode": .string(mode.rawValue)])
    }

    /// Nil restores the user's default.
    package func set(effort: String?, fastMode: Bool?) async throws {
        try await ask(Self.request(effort: effort, fastMode: fastMode))
    }

    /// Asks what the command has set, and returns the same change for the session's options.
    package func effect(of command: OptionCommand) async throws -> @Sendable (inout SessionOptions) -> Void {
        if command == .fastMode {
            let isOn = try await ask(["subtype": "initialize"])["fast_mode_state"].map { $0 != "off" }
            return { $0.fastMode = isOn == true ? true : nil }
        }
        let applied = try await ask(["subtype": "get_settings"])["applied"]
        return { options in
            switch command {
            case .model: options.model = applied?["model"]?.string ?? options.model
            case .effort: options.effort = applied?["effort"]?.string ?? options.effort
            default: options.effort = nil
            }
        }
    }

    static func request(effort: String?, fastMode: Bool?) -> JSONValue {
        let settings: JSONValue = [
            "effortLevel": effort.map(JSONValue.string) ?? .null, "fastMode": fastMode.map(JSONValue.bool) ?? .null,
        ]
        return ["subtype": "apply_flag_settings", "settings": settings]
    }
}
