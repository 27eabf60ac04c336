import ILSShared

extension ILSClient {
    /// Newest first.
    public func sessions(
        _ filter: SessionFilter = SessionFilter(), page: Int = 1, limit: Int = 50
    ) async throws -> Page<Session> {
        let query: Query = [
            "projectId": filter.projectId, "source": filter.source?.rawValue, "search": filter.search,
            "pinned": filter.pinned, "active": filter.active, "deleted": filter.deleted, "page": page, "limit": limit,
        ]
        return try await call(Routes.sessions, query: query)
    }

    package func sessions(inProject id: String, page: Int, limit: Int) async throws -> Page<Session> {
        try await call(Routes.projectSessions, id: id, query: ["page": page, "limit": limit])
    }

    /// The terminal sessions. It also has the server look through the disk again, without waiting for that.
    package func scanSessions(page: Int = 1, limit: Int = 50) async throws -> Page<Session> {
        try await call(Routes.scanSessions, query: ["page": page, "limit": limit])
    }

    /// Fails with `NOT_FOUND` if there is no such session.
    public func session(_ id: String) async throws -> Session {
        try await call(Routes.session, id: id)
    }

    /// Give the folder by `projectId` or by `path`. With neither, it is the user's home folder.
    /// With `worktree`, the session gets a git worktree and a branch of its own, which needs a trusted folder.
    public func createSession(
        name: String? = nil, projectId: String? = nil, path: String? = nil, worktree: Bool = false, trust: Bool = false,
        options: SessionOptions = SessionOptions()
    ) async throws -> Session {
        var request = NewSession(
            projectId: projectId, path: path, settings: SessionChange(name: name, options: options))
        request.worktree = worktree
        request.trust = trust ? true : nil
        return try await call(Routes.createSession, body: request)
    }

    /// What is nil stays as it is, and empty text removes a value.
    @discardableResult
    public func updateSession(
        _ id: String, name: String? = nil, options: SessionOptions = SessionOptions()
    ) async throws -> Session {
        try await call(
            Routes.updateSession, id: id, body: SessionChange(name: name, options: options), isSafeToRepeat: true)
    }

    /// Stops the session and moves it to the trash. Its transcript is left alone.
    public func deleteSession(_ id: String) async throws {
        _ = try await call(Routes.deleteSession, id: id)
    }

    /// Takes the session out of the trash.
    @discardableResult
    public func restoreSession(_ id: String) async throws -> Session {
        try await call(Routes.restoreSession, id: id, isSafeToRepeat: true)
    }

    /// Starts a new session that remembers this one up to a message, or up to its end.
    public func forkSession(_ id: String, name: String? = nil, atMessageId: String? = nil) async throws -> Session {
        try await call(Routes.forkSession, id: id, body: ForkRequest(name: name, atMessageId: atMessageId))
    }

    /// A pinned session's transcript is kept when Claude Code clears out old ones.
    @discardableResult
    public func setPinned(_ isPinned: Bool, session id: String) async throws -> Session {
        try await call(Routes.updateSession, id: id, body: SessionChange(pinned: isPinned), isSafeToRepeat: true)
    }

    /// Makes a terminal session writable. While another `claude` has it open this fails with `SESSION_LIVE`,
    /// unless `takeOver` allows ending that process.
    @discardableResult
    public func adoptSession(_ id: String, takeOver: Bool = false) async throws -> Session {
        try await call(Routes.adoptSession, id: id, body: AdoptionRequest(takeOver: takeOver))
    }

    /// Stops the turn and ends the server's `claude`, so that the session's `resumeCommand` can be run at the desk.
    @discardableResult
    public func releaseSession(_ id: String) async throws -> Session {
        try await call(Routes.releaseSession, id: id, isSafeToRepeat: true)
    }
}
