import ILSShared

/// A project's check, and the set-up command of its worktrees.
extension ILSClient {
    /// Returns the project's check, or a suggestion for one.
    public func check(of projectId: String) async throws -> ProjectCheck {
        try await call(Routes.projectCheck, id: projectId)
    }

    /// Replaces the project's check with all its settings. Retried.
    @discardableResult
    public func setCheck(_ check: ProjectCheck, of projectId: String) async throws -> ProjectCheck {
        try await call(Routes.setProjectCheck, id: projectId, body: check, isSafeToRepeat: true)
    }

    /// Returns the command that prepares the project's new worktrees.
    public func worktreeSetup(of projectId: String) async throws -> WorktreeSetup {
        try await call(Routes.worktreeSetup, id: projectId)
    }

    /// Replaces that command. Retried.
    @discardableResult
    public func setWorktreeSetup(_ setup: WorktreeSetup, of projectId: String) async throws -> WorktreeSetup {
        try await call(Routes.setWorktreeSetup, id: projectId, body: setup, isSafeToRepeat: true)
    }

    /// Returns the latest run with its output. Fails with `NOT_FOUND` if there has been none.
    public func latestRun(_ kind: CommandRun.Kind, in sessionId: String) async throws -> CommandRun {
        try await call(Routes.run(kind), id: sessionId)
    }

    /// Starts the command in the session's folder, unless it is running, and returns at once.
    @discardableResult
    public func startRun(_ kind: CommandRun.Kind, in sessionId: String) async throws -> CommandRun {
        try await call(Routes.start(kind), id: sessionId)
    }

    /// Ends the command and all that it started. Retried.
    @discardableResult
    public func stopRun(_ kind: CommandRun.Kind, in sessionId: String) async throws -> CommandRun {
        try await call(Routes.stop(kind), id: sessionId, isSafeToRepeat: true)
    }

    /// Sends Claude the end of a failed run's output, and asks it to fix the cause.
    @discardableResult
    public func sendFailure(_ kind: CommandRun.Kind, in sessionId: String) async throws -> Receipt {
        try await call(Routes.sendFailure(kind), id: sessionId)
    }
}
