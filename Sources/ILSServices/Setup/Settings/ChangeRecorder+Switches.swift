import ClaudeCode
import ILSShared

extension ChangeRecorder {
    /// Sets a skill's or a plugin's switch in the file that has the last word on it.
    ///
    /// For what belongs to a project, that is the user's local file: switching never changes what a team shares.
    func set(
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
}
