import ILSShared

extension ILSClient {
    /// Lists the sessions that match `filter`, newest first. `limit` is at most 100.
    public func sessions(
        _ filter: SessionFilter = SessionFilter(), page: Int = 1, limit: Int = 50
    ) async throws -> Page<Session> {
        try await call(Routes.sessions, query: filter.fields + ["page": page, "limit": limit])
    }

    package func sessions(inProject id: String, page: Int, limit: Int) async throws -> Page<Session> {
        try await call(Routes.projectSessions, id: id, query: ["page": page, "limit": limit])
    }

    /// Lists the external sessions. It also starts a new scan of the disk, but does not wait for it.
    package func scanSessions(page: Int = 1, limit: Int = 50) async throws -> Page<Session> {
        try await call(Routes.scanSessions, query: ["page": page, "limit": limit])
    }

    /// Returns one session, with the fields that lists omit. Fails with `NOT_FOUND` if there is no such session.
    public func session(_ id: String) async throws -> Session {
        try await call(Routes.session, id: id)
    }

    /// Creates a session in the folder given by `projectId` or `path`, or in the home folder if both are nil.
    ///
    /// With `worktree`, the session gets its own git worktree and branch, which needs a trusted folder. `branch` names
    /// that branch, and `base` is where it starts. With `trust`, the folder is trusted first.
    /// Each call creates another session, so it is not safe to repeat.
    public func createSession(
        name: String? = nil, projectId: String? = nil, path: String? = nil, worktree: Bool = false,
        branch: String? = nil, base: String? = nil, trust: Bool = false,
        options: SessionOptions = SessionOptions()
    ) async throws -> Session {
        var request = NewSession(
            projectId: projectId, path: path, settings: SessionChange(name: name, options: options))
        (request.worktree, request.branch, request.base) = (worktree, branch, base)
        request.trust = trust ? true : nil
        return try await call(Routes.createSession, body: request)
    }

    /// Renames a session or changes its options. Nil keeps a value, and an empty string removes it. Retried.
    @discardableResult
    public func updateSession(
        _ id: String, name: String? = nil, options: SessionOptions = SessionOptions()
    ) async throws -> Session {
        try await call(
            Routes.updateSession, id: id, body: SessionChange(name: name, options: options), isSafeToRepeat: true)
    }

    /// Stops the session and moves it to the trash, from which `restoreSession` restores it. Its transcript is kept.
    public func deleteSession(_ id: String) async throws {
        _ = try await call(Routes.deleteSession, id: id)
    }

    /// Restores a session from the trash. Retried.
    @discardableResult
    public func restoreSession(_ id: String) async throws -> Session {
        try await call(Routes.restoreSession, id: id, isSafeToRepeat: true)
    }

    /// Creates a new session with this one's history up to `atMessageId`, or with all of it if that is nil. A fork
    /// never separates a tool call from its result.
    public func forkSession(_ id: String, name: String? = nil, atMessageId: String? = nil) async throws -> Session {
        try await call(Routes.forkSession, id: id, body: ForkRequest(name: name, atMessageId: atMessageId))
    }

    /// Pins or unpins a session. A pinned session's transcript is kept when Claude Code deletes old ones. Retried.
    @discardableResult
    public func setPinned(_ isPinned: Bool, session id: String) async throws -> Session {
        try await call(Routes.updateSession, id: id, body: SessionChange(pinned: isPinned), isSafeToRepeat: true)
    }

    /// Archives a session, which hides it from lists until something new is said in it, or brings it back. Retried.
    @discardableResult
    public func setArchived(_ isArchived: Bool, session id: String) async throws -> Session {
        try await call(Routes.updateSession, id: id, body: SessionChange(isArchived: isArchived), isSafeToRepeat: true)
    }

    /// Adopts an external session, so that it accepts messages. While another `claude` has it open this fails with
    /// `SESSION_LIVE`, unless `takeOver` allows ending that process.
    @discardableResult
    public func adoptSession(_ id: String, takeOver: Bool = false) async throws -> Session {
        try await call(Routes.adoptSession, id: id, body: AdoptionRequest(takeOver: takeOver))
    }

    /// Releases a session to the terminal: stops the turn and ends the server's `claude`, so that the user can run the
    /// session's `resumeCommand` in their own terminal. Retried.
    @discardableResult
    public func releaseSession(_ id: String) async throws -> Session {
        try await call(Routes.releaseSession, id: id, isSafeToRepeat: true)
    }
}
