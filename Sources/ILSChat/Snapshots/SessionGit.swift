import ILSGit

/// The parts of `ILSGit` that a session uses.
struct SessionGit: Sendable {
    let service: GitService
    let recorder: TurnRecorder
    let review: ReviewService
    let undo: UndoService
    let checks: CheckService
    let worktrees: WorktreeService

    init(_ git: GitServices) {
        (service, recorder, review) = (git.service, git.recorder, git.review)
        (undo, checks, worktrees) = (git.undo, git.checks, git.worktrees)
    }
}
