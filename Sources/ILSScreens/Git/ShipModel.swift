import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The way from a session's changes to a merged branch: its check, its branch, its pull request and its worktree.
@MainActor @Observable
public final class ShipModel {
    public let sessionID: String
    public let check: RunModel
    public let setup: RunModel
    public let branch: Fetched<BranchStatus>
    public let pullRequest: PullRequestModel
    public private(set) var session: Session?
    public private(set) var settings: ProjectCheck?
    /// Why the last action failed, and for a conflict the message that asks Claude to resolve it.
    public private(set) var problem: String?
    public private(set) var conflictPrompt: String?
    public private(set) var isBusy = false
    public var branchName = ""

    private let workspace: Workspace

    public init(sessionID: String, in workspace: Workspace) {
        (self.sessionID, self.workspace, branch) = (sessionID, workspace, Fetched(in: workspace))
        (check, setup) = (
            RunModel(.check, sessionID: sessionID, in: workspace), RunModel(.setup, sessionID: sessionID, in: workspace)
        )
        pullRequest = PullRequestModel(sessionID: sessionID, in: workspace)
    }

    public var offersPullRequest: Bool { branch.value?.mayHavePullRequest == true }
    public var offersNewBranch: Bool { branch.value.map { $0.worktree == nil || $0.branch == nil } == true }

    public func run() async {
        await branch.run { [self] client in
            let loaded = try await client.session(sessionID)
            (session, settings) = (loaded, try await client.check(of: loaded.projectId ?? ""))
            return try await client.branchStatus(in: sessionID)
        }
    }

    /// Tapping the suggestion, which names its command, confirms that one.
    public func useSuggestion() async {
        guard let command = settings?.suggestion, let projectID = session?.projectId,
            let saved = await workspace.attempt({ try await $0.setCheck(ProjectCheck(command: command), of: projectID) }
            )
        else { return }
        settings = saved
        await check.start()
    }

    public func editCommands() {
        if let id = session?.projectId { workspace.navigation.present(.projectCommands(projectID: id)) }
    }

    public func showUncommitted() {
        workspace.navigation.path.append(.review(sessionID: sessionID, query: ChangeQuery(since: .commit)))
    }

    public func createBranch() async {
        let name = branchName.filter { !$0.isNewline }
        if await attempt({ try await $0.createBranch(name, in: sessionID) }) { branchName = "" }
    }

    /// It asks first where the action says so.
    public func perform(_ action: ShipAction) async {
        guard let status = branch.value, let question = action.confirmation(for: status) else {
            return await carryOut(action)
        }
        workspace.confirmation.ask(question, button: action.label(for: status)) { [self] in await carryOut(action) }
    }

    public func resolveConflict() async {
        guard let prompt = conflictPrompt, await workspace.attempt({ try await $0.send(prompt, to: sessionID) }) != nil
        else { return }
        workspace.navigation.openChat(sessionID)
    }

    private func carryOut(_ action: ShipAction) async {
        if await attempt({ try await $0.perform(action, in: sessionID) }) { workspace.toasts.show(action.outcome) }
    }

    private func attempt(_ call: (ILSClient) async throws -> Void) async -> Bool {
        guard !isBusy else { return false }
        (isBusy, problem, conflictPrompt) = (true, nil, nil)
        defer { isBusy = false }
        do { try await workspace.connection.perform(call) } catch {
            problem = error.sentence
            if case .refused(let refusal)? = error as? ILSError, session?.isReadOnly != true {
                conflictPrompt = refusal.suggestedPrompt
            }
        }
        await branch.refresh()
        return problem == nil
    }
}

extension ILSClient {
    func perform(_ action: ShipAction, in sessionID: String) async throws {
        switch action {
        case .push: try await push(in: sessionID)
        case .pull: try await pull(in: sessionID)
        case .fetch: try await fetch(in: sessionID)
        case .merge: try await mergeWorktree(of: sessionID)
        case .update: try await updateWorktree(of: sessionID)
        case .remove, .removeKeepingBranch: try await removeWorktree(of: sessionID, keepBranch: action != .remove)
        }
    }
}
