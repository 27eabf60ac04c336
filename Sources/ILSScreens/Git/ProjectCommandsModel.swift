import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet for a project's check and its worktrees' set-up command.
@MainActor @Observable
public final class ProjectCommandsModel {
    public var form = ProjectCommandsForm()
    public private(set) var state = LoadState.loading
    public private(set) var problem: String?

    private let projectID: String
    private let workspace: Workspace

    public init(projectID: String, in workspace: Workspace) {
        (self.projectID, self.workspace) = (projectID, workspace)
    }

    public func load() async {
        do {
            form = try await workspace.connection.perform {
                try await ProjectCommandsForm($0.check(of: projectID), setup: $0.worktreeSetup(of: projectID))
            }
            state = .loaded
        } catch {
            state.fail(with: error)
        }
    }

    public func save() async {
        guard state == .loaded else { return }
        do {
            try await workspace.connection.perform { [form] in
                try await $0.setCheck(form.check, of: projectID)
                try await $0.setWorktreeSetup(WorktreeSetup(command: form.setup), of: projectID)
            }
            close()
            await workspace.refreshShownScreens()
        } catch {
            problem = error.sentence
        }
    }

    public func close() {
        if workspace.navigation.sheet == .projectCommands(projectID: projectID) { workspace.navigation.sheet = nil }
    }
}
