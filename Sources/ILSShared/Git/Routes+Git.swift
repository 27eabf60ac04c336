/// Reviewing, undoing, checking and shipping a session's work.
extension Routes {
    package static let gitStatus = Plain<GitStatus>("GET", "/projects/:id/git")
    package static let gitDiff = Plain<GitDiff>("GET", "/projects/:id/git/diff")
    package static let gitCommit = Endpoint<CommitRequest, GitCommit>("POST", "/projects/:id/git/commit")

    package static let changes = Plain<SessionChanges>("GET", "/sessions/:id/changes")
    package static let changeDiff = Plain<GitDiff>("GET", "/sessions/:id/changes/diff")
    package static let changePicture = Plain<RawBody>("GET", "/sessions/:id/changes/picture")
    package static let markSeen = Endpoint<SeenRequest, Acknowledgement>("PUT", "/sessions/:id/changes/seen")
    package static let markViewed = Endpoint<ViewedRequest, Acknowledgement>("PUT", "/sessions/:id/changes/viewed")
    package static let comments = Plain<Page<ReviewComment>>("GET", "/sessions/:id/comments")
    package static let saveComment = Endpoint<ReviewComment, ReviewComment>("POST", "/sessions/:id/comments")
    package static let deleteComment = Plain<Deletion>("DELETE", "/sessions/:id/comments")
    package static let sendComments = Plain<Receipt>("POST", "/sessions/:id/comments/send")

    package static let previewRewind = Plain<Rewind>("GET", "/sessions/:id/rewind")
    package static let rewind = Endpoint<RewindRequest, Rewind>("POST", "/sessions/:id/rewind")
    package static let pastRewinds = Plain<Page<PastRewind>>("GET", "/sessions/:id/rewinds")
    package static let previewRewindUndo = Plain<Rewind>("GET", "/sessions/:id/rewind/undo")
    package static let undoRewind = Endpoint<RewindUndoRequest, Rewind>("POST", "/sessions/:id/rewind/undo")

    package static let projectCheck = Plain<ProjectCheck>("GET", "/projects/:id/check")
    package static let setProjectCheck = Endpoint<ProjectCheck, ProjectCheck>("PUT", "/projects/:id/check")
    package static let worktreeSetup = Plain<WorktreeSetup>("GET", "/projects/:id/setup")
    package static let setWorktreeSetup = Endpoint<WorktreeSetup, WorktreeSetup>("PUT", "/projects/:id/setup")

    package static func run(_ kind: CommandRun.Kind) -> Plain<CommandRun> { Plain("GET", "/sessions/:id/\(kind)") }
    package static func start(_ kind: CommandRun.Kind) -> Plain<CommandRun> { Plain("POST", "/sessions/:id/\(kind)") }
    package static func stop(_ kind: CommandRun.Kind) -> Plain<CommandRun> {
        Plain("POST", "/sessions/:id/\(kind)/stop")
    }
    package static func sendFailure(_ kind: CommandRun.Kind) -> Plain<Receipt> {
        Plain("POST", "/sessions/:id/\(kind)/send")
    }

    package static let commit = Endpoint<CommitRequest, GitCommit>("POST", "/sessions/:id/commit")
    package static let suggestCommit = Plain<CommitSuggestion>("POST", "/sessions/:id/commit/suggestion")
    package static let branch = Plain<BranchStatus>("GET", "/sessions/:id/branch")
    package static let createBranch = Endpoint<BranchRequest, BranchStatus>("POST", "/sessions/:id/branch")
    package static let fetch = Plain<BranchStatus>("POST", "/sessions/:id/fetch")
    package static let pull = Plain<BranchStatus>("POST", "/sessions/:id/pull")
    package static let push = Plain<BranchStatus>("POST", "/sessions/:id/push")
    package static let pullRequest = Plain<PullRequestStatus>("GET", "/sessions/:id/pull-request")
    package static let createPullRequest = Endpoint<NewPullRequest, PullRequestStatus>(
        "POST", "/sessions/:id/pull-request")
    package static let mergePullRequest = Endpoint<PullRequestMerge, PullRequestStatus>(
        "POST", "/sessions/:id/pull-request/merge")
    package static let sendCheckLog = Endpoint<CheckLogRequest, Receipt>("POST", "/sessions/:id/pull-request/send")
    package static let updateWorktree = Plain<BranchStatus>("POST", "/sessions/:id/worktree/update")
    package static let mergeWorktree = Plain<BranchStatus>("POST", "/sessions/:id/worktree/merge")
    package static let removeWorktree = Plain<Deletion>("DELETE", "/sessions/:id/worktree")
}
