import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The effective settings and permission rules, merged from all settings files.
@MainActor @Observable
public final class EffectiveSettingsModel {
    public let settings: Fetched<EffectiveSettings>

    public var showsSecrets = false

    private let setup: SetupActions

    public init(in workspace: Workspace) {
        settings = Fetched(in: workspace)
        setup = workspace.setup
    }

    public var values: [EffectiveValue] { settings.value?.allValues ?? [] }
    /// `run` must start again when this changes.
    public var query: String { "\(setup.projectChoice) \(showsSecrets)" }
    public var rules: [PermissionRule] { settings.value?.allRules.filter { !setup.isLeaving($0.id) } ?? [] }
    public var notes: [String] { settings.value?.notes ?? [] }
    public var valuesState: LoadState {
        settings.value?.allValues.isEmpty == true ? .empty(.effectiveSettings) : settings.state
    }
    public var rulesState: LoadState {
        settings.value?.allRules.isEmpty == true ? .empty(.permissionRules) : settings.state
    }

    /// Secrets that are shown are not kept on the phone.
    public func run() async {
        let (projectID, reveal) = (setup.projectID, showsSecrets)
        await settings.run(cachedAs: reveal ? nil : "effective-\(setup.projectChoice)") {
            try await $0.effectiveSettings(projectId: projectID, reveal: reveal)
        }
    }

    /// Taking back an "always allow" is safe. Removing any other rule lets Claude do more, so that is confirmed.
    public func remove(_ rule: PermissionRule) async {
        let remove: @MainActor () async -> Void = { [setup, projectID = setup.projectID] in
            await setup.remove(rule.id) { try await $0.removePermissionRule(rule.id, projectId: projectID) }
        }
        guard rule.behavior != .allow, rule.note == nil else { return await remove() }
        setup.workspace?.confirmation.ask(
            "Remove the rule for \(rule.rule)? Claude may then do this unasked.", button: "Remove", then: remove)
    }
}
