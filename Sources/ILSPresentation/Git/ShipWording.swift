import ILSShared

public enum ShipPhrase {
    public static let title = "Check and ship"
    public static let short = "Ship"
    public static let run = "Run"
    public static let runAgain = "Run again"
    public static let sendFailure = "Send to Claude"
    public static let sendLog = "Send log to Claude"
    public static let noCheck = "A check, such as your tests, proves that the code works, whatever Claude says."
    public static let chooseCheck = "Choose a check"
    public static let branchName = "New branch"
    public static let createBranch = "Create"
    public static let pullRequest = "Pull request"
    public static let createPullRequest = "Push and open a pull request"
    public static let pullRequestTitleHint = "Made from the commits if empty"
    public static let openInBrowser = "Open one in the browser"
    public static let pushFirst =
        "Push the branch first. With `gh` on the server, ILS can open and follow pull requests on GitHub."
    public static let resolveConflict = "Ask Claude to resolve it"
    public static let worktreeBranch = "Branch"
    public static let worktreeBranchHint = "Named after the task"
    public static let worktreeBase = "Base"
    public static let worktreeBaseHint = "The present branch"
    public static let worktreeRemains = "Its worktree is still there."

    public static func useSuggestion(_ command: String) -> String { "Use and run “\(command)”" }
}

/// What a user can do with a session's branch. Both apps build their buttons from this, in this order.
public enum ShipAction: String, CaseIterable, Identifiable, Sendable {
    case push, pull, fetch, merge, update, remove, removeKeepingBranch

    public var id: Self { self }
    public var isForWorktree: Bool { ![.push, .pull, .fetch].contains(self) }
    public var removesWorktree: Bool { self == .remove || self == .removeKeepingBranch }

    public func label(for status: BranchStatus) -> String {
        switch self {
        case .push: "Push"
        case .pull: "Pull"
        case .fetch: "Fetch"
        case .merge: "Merge into \(status.base?.name ?? "")"
        case .update: "Update from \(status.base?.name ?? "")"
        case .remove: "Remove worktree"
        case .removeKeepingBranch: "Remove, keep the branch"
        }
    }

    /// What to say once it has worked.
    public var outcome: String {
        switch self {
        case .push: "Pushed."
        case .pull: "Pulled."
        case .fetch: "Fetched."
        case .merge: "Merged."
        case .update: "Updated."
        case .remove, .removeKeepingBranch: "The worktree is removed."
        }
    }

    /// Nil if it happens without a question.
    public func confirmation(for status: BranchStatus) -> String? {
        if self == .merge { return "Merge \(status.branch ?? "") into \(status.base?.name ?? "") on this machine?" }
        guard removesWorktree else { return nil }
        let ignored = status.worktree?.ignored ?? []
        let names =
            ignored.prefix(6).map(Wording.revealed).joined(separator: ", ") + (ignored.count > 6 ? " and more" : "")
        return "Remove the worktree\(self == .remove ? "" : " and keep its branch")?"
            + (ignored.isEmpty ? "" : " What git ignores goes with it: \(names).")
    }

    fileprivate func isOffered(for status: BranchStatus) -> Bool {
        let (isOnBranch, worktree) = (status.branch != nil && status.operation == nil, status.worktree)
        return switch self {
        case .push:
            isOnBranch && status.remote != nil
                && (status.upstream?.ahead != 0 || status.upstream?.name.hasSuffix("/\(status.branch ?? "")") != true)
        case .pull: isOnBranch && status.upstream != nil
        case .fetch: status.remote != nil
        case .merge: isOnBranch && worktree != nil && status.base?.ahead ?? 0 > 0
        case .update: isOnBranch && worktree != nil && status.base?.behind ?? 0 > 0
        case .remove: worktree?.unsharedCommits == 0
        case .removeKeepingBranch: isOnBranch && worktree?.unsharedCommits ?? 0 > 0
        }
    }
}

extension BranchStatus {
    public var actions: [ShipAction] { ShipAction.allCases.filter { $0.isOffered(for: self) } }
    public var title: String { branch.map(Wording.revealed) ?? "Detached HEAD" }

    /// Where it stands, a line each.
    public var lines: [String] {
        let pushed = upstream?.summary ?? (remote == nil ? "This repository has no remote." : "Not pushed yet.")
        return [operation.map { "A \($0) is under way." }, base?.summary, pushed].compactMap(\.self)
    }

    /// The label of the way to the commit, if there is something to commit.
    public var commitLabel: String? { uncommitted > 0 ? "Commit \(Wording.count(uncommitted, "changed file"))…" : nil }

    /// Whether the branch has a pull request, or commits for one.
    public var mayHavePullRequest: Bool { remote != nil && base.map { $0.ahead > 0 || upstream != nil } == true }

    /// The way of removing its worktree that loses nothing.
    public var removal: ShipAction? { actions.first(where: \.removesWorktree) }
}

extension BranchStatus.Distance {
    fileprivate var summary: String {
        switch (ahead, behind) {
        case (0, 0): "Even with \(name)."
        case (_, 0): "\(Wording.count(ahead, "commit")) ahead of \(name)."
        case (0, _): "\(Wording.count(behind, "commit")) behind \(name)."
        default: "\(Wording.count(ahead, "commit")) ahead of \(name), and \(Wording.number(behind)) behind."
        }
    }
}

extension PullRequest {
    public var heading: String { "#\(number) \(title)" }
    public var badge: StateLabel {
        StateLabel(
            text: state == .open ? "Open" : state == .merged ? "Merged" : "Closed",
            tone: state == .closed ? .neutral : .active)
    }

    public var mergeQuestion: String {
        let unfinished = checks.count { $0.status == .failed || $0.status == .running }
        return "Merge pull request #\(number)?"
            + (unfinished > 0 ? " \(Wording.count(unfinished, "check")) did not pass yet." : "")
    }
}

extension PullRequest.MergeMethod {
    public var label: String {
        self == .squash ? "Squash and merge" : self == .rebase ? "Rebase and merge" : "Merge commit"
    }
}
