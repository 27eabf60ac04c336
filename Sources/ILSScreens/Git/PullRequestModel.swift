import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The pull request of a session's branch.
@MainActor @Observable
public final class PullRequestModel {
    public let status: Fetched<PullRequestStatus>
    public private(set) var isBusy = false
    public var title = ""

    private let sessionID: String
    private let workspace: Workspace

    init(sessionID: String, in workspace: Workspace) {
        (self.sessionID, self.workspace, status) = (sessionID, workspace, Fetched(in: workspace))
    }

    public var offersCreation: Bool { status.value?.canCreate == true && status.value?.pullRequest?.state != .merged }

    /// Keeps it fresh until its task is cancelled.
    public func run() async { await status.run { [sessionID] in try await $0.pullRequest(in: sessionID) } }

    public func create() async {
        await change { [title] in try await $0.createPullRequest(title: title, in: sessionID) }
    }

    public func merge(by method: PullRequest.MergeMethod) {
        guard let open = status.value?.pullRequest else { return }
        workspace.confirmation.ask(open.mergeQuestion, button: method.label) { [self] in
            await change { try await $0.mergePullRequest(method, head: open.head, in: sessionID) }
        }
    }

    public func sendLog(of check: PullRequest.Check) async {
        guard await workspace.attempt({ try await $0.sendLog(ofCheck: check.id, in: sessionID) }) != nil else { return }
        workspace.navigation.openChat(sessionID)
    }

    private func change(_ call: (ILSClient) async throws -> PullRequestStatus) async {
        guard !isBusy else { return }
        isBusy = true
        defer { isBusy = false }
        await workspace.attempt(call)
        await workspace.refreshShownScreens()
    }
}
