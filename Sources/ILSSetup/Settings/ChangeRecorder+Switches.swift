import ClaudeCode
import ILSShared

extension ChangeRecorder {
    /// Enables or disables a skill or a plugin in the settings file that takes precedence for it.
    ///
    /// For a project's skill or plugin, that is the user's local file, so this never changes what a team shares.
    package func set(
        _ control: SettingsSwitch, to isOn: Bool, in stack: SettingsStack, belongsToProject: Bool,
        area: ConfigChange.Area, subject: String
    ) async throws {
        let isSetInProject = stack.layers.dropFirst().contains { $0.root[control.path] != nil }
        let layers = belongsToProject || isSetInProject ? stack.layers[...] : stack.layers.prefix(1)
        guard let layer = layers.last else { return }
        try layer.expectUsable()
        let needsNoEntry = control.isOnByDefault && layers.dropLast().allSatisfy { $0.root[control.path] == nil }
        let draft = ChangeDraft(area, "\(isOn ? "Enabled" : "Disabled") \(subject)", path: layer.file.path)
        try await editJSON(layer.file, as: draft) { settings in
            guard isOn, needsNoEntry else { return try settings.set(control.path, to: isOn ? control.on : control.off) }
            guard settings.root[control.path] == control.off else { return }
            try settings.set(control.path, to: nil)
            try settings.removeIfEmpty(control.path.dropLast())
        }
    }

    /// Stores the decision on whether a project's MCP server may start, in the place where Claude Code stores it.
    package func record(_ decision: ProjectServers.Decision, onServer name: String, in folder: ProjectFolder)
        async throws
    {
        let file = home.settings(at: .local(folder))
        let summary =
            "\(decision == .approved ? "Approved" : "Rejected") the MCP server \(name) in \(Folder(path: folder.root).name)"
        try await editJSON(file, as: ChangeDraft(.mcp, summary, path: file.path)) {
            try $0.record(decision, onServer: name)
        }
    }
}
