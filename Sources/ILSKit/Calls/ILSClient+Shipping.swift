import ILSShared

/// Commits, branches, pull requests and worktrees of a session's folder. Those that run git wait up to 330 seconds. A
/// merge that conflicts changes nothing, and fails with a `suggestedPrompt`.
extension ILSClient {
    /// Like `gitCommit`, in the session's own folder, which may be a worktree.
    @discardableResult
    public func commit(_ message: String, paths: [String]? = nil, revision: String? = nil, in sessionId: String)
        async throws -> GitCommit
    {
        try await patient.call(
            Routes.commit, id: sessionId, body: CommitRequest(message: message, paths: paths, revision: revision))
    }

    /// Asks Claude for a commit message, without adding to the conversation.
    public func suggestCommitMessage(in sessionId: String) async throws -> String {
        try await patient.call(Routes.suggestCommit, id: sessionId).message
    }

    /// Returns where the branch stands, without asking any remote.
    public func branchStatus(in sessionId: String) async throws -> BranchStatus {
        try await call(Routes.branch, id: sessionId)
    }

    /// Creates a branch at the present commit and switches to it.
    @discardableResult
    public func createBranch(_ name: String, in sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.createBranch, id: sessionId, body: BranchRequest(name: name))
    }

    /// Asks the remote for its new commits, without changing any file.
    @discardableResult
    public func fetch(in sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.fetch, id: sessionId)
    }

    /// Fetches, and then merges, or rebases if git's `pull.rebase` says so.
    @discardableResult
    public func pull(in sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.pull, id: sessionId)
    }

    /// Pushes the branch under its own name. It is never forced.
    @discardableResult
    public func push(in sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.push, id: sessionId)
    }

    /// Returns the branch's pull request with its checks, or how to open one.
    public func pullRequest(in sessionId: String) async throws -> PullRequestStatus {
        try await patient.call(Routes.pullRequest, id: sessionId)
    }

    /// Pushes the branch, and opens a pull request through the server's `gh`.
    @discardableResult
    public func createPullRequest(
        title: String? = nil, body: String? = nil, isDraft: Bool = false, in sessionId: String
    )
        async throws -> PullRequestStatus
    {
        try await patient.call(
            Routes.createPullRequest, id: sessionId, body: NewPullRequest(title: title, body: body, isDraft: isDraft))
    }

    /// Merges the open pull request. With `head`, it fails if that is no longer its latest commit.
    @discardableResult
    public func mergePullRequest(_ method: PullRequest.MergeMethod = .merge, head: String? = nil, in sessionId: String)
        async throws -> PullRequestStatus
    {
        try await patient.call(
            Routes.mergePullRequest, id: sessionId, body: PullRequestMerge(method: method, head: head))
    }

    /// Sends Claude the log of one of the pull request's failed checks.
    @discardableResult
    public func sendLog(ofCheck checkId: String, in sessionId: String) async throws -> Receipt {
        try await patient.call(Routes.sendCheckLog, id: sessionId, body: CheckLogRequest(checkId: checkId))
    }

    /// Merges the base branch into the worktree's.
    @discardableResult
    public func updateWorktree(of sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.updateWorktree, id: sessionId)
    }

    /// Merges the worktree's branch into the local base branch.
    @discardableResult
    public func mergeWorktree(of sessionId: String) async throws -> BranchStatus {
        try await patient.call(Routes.mergeWorktree, id: sessionId)
    }

    /// Removes the worktree and its branch. Fails with `CONFLICT` while that would lose work. With `keepBranch`, commits
    /// that no other branch has do not stand in the way.
    public func removeWorktree(of sessionId: String, keepBranch: Bool = false) async throws {
        _ = try await patient.call(Routes.removeWorktree, id: sessionId, query: ["keepBranch": keepBranch ? true : nil])
    }
}
