import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The hooks of one scope.
@MainActor @Observable
public final class HookListModel {
    public var scope = ConfigScope.user
    public let list: Fetched<HookList>
    private let workspace: Workspace

    public init(in workspace: Workspace) {
        list = Fetched(in: workspace)
        self.workspace = workspace
    }

    /// `run` must start again when this changes.
    public var query: String { "hooks-\(scope.rawValue)-\(workspace.setup.projectChoice)" }
    public var hooks: [Hook] {
        lacksProject ? [] : list.value?.hooks.filter { !workspace.setup.isLeaving($0.id) } ?? []
    }
    public var canAdd: Bool { !lacksProject && list.value != nil }

    public var state: LoadState {
        lacksProject ? .empty(.noProjectChosen) : list.value?.hooks.isEmpty == true ? .empty(.hooks) : list.state
    }

    public func run() async {
        guard !lacksProject else { return }
        let (scope, projectID) = (scope, workspace.setup.projectID)
        await list.run(cachedAs: query) { try await $0.hooks(scope: scope, projectId: projectID) }
    }

    /// Nil adds a hook.
    public func edit(_ hook: Hook?) {
        guard let events = list.value?.events, hook?.isEditable != false else { return }
        workspace.navigation.present(.hook(hook, scope: scope, events: events))
    }

    public func askToDelete(_ hook: Hook) {
        workspace.confirmation.ask(hook.deletionQuestion, button: "Delete") { [setup = workspace.setup] in
            await setup.remove(hook.id) { try await $0.deleteHook(hook) }
        }
    }

    private var lacksProject: Bool { scope.needsProject && workspace.setup.projectID == nil }
}
