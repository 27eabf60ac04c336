import ILSShared

extension ILSClient {
    /// Newest first.
    public func sessions(
        projectId: String? = nil, search: String? = nil, page: Int = 1, limit: Int = 50
    ) async throws -> Page<Session> {
        try await call(
            Routes.sessions, query: ["projectId": projectId, "search": search, "page": page, "limit": limit])
    }

    /// The trash, newest first.
    public func deletedSessions(page: Int = 1, limit: Int = 50) async throws -> Page<Session> {
        try await call(Routes.sessions, query: ["deleted": true, "page": page, "limit": limit])
    }

    public func session(_ id: String) async throws -> Session {
        try await call(Routes.session, id: id)
    }

    /// Give the folder by `projectId` or by `path`. With neither, it is the user's home folder.
    public func createSession(
        name: String? = nil, projectId: String? = nil, path: String? = nil, options: SessionOptions = SessionOptions()
    ) async throws -> Session {
        let settings = SessionChange(name: name, options: options)
        return try await call(
            Routes.createSession, body: NewSession(projectId: projectId, path: path, settings: settings))
    }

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

    @discardableResult
    public func restoreSession(_ id: String) async throws -> Session {
        try await call(Routes.restoreSession, id: id, isSafeToRepeat: true)
    }

    /// Starts a new session that remembers this one up to a message, or up to its end.
    public func forkSession(_ id: String, name: String? = nil, atMessageId: String? = nil) async throws -> Session {
        try await call(Routes.forkSession, id: id, body: ForkRequest(name: name, atMessageId: atMessageId))
    }

    /// Oldest first, from `offset` on.
    public func messages(in sessionId: String, offset: Int = 0, limit: Int = 100) async throws -> Page<Message> {
        try await call(Routes.messages, id: sessionId, query: ["offset": offset, "limit": limit])
    }

    /// The end of the conversation, oldest first.
    public func lastMessages(in sessionId: String, limit: Int = 100) async throws -> Page<Message> {
        try await call(Routes.messages, id: sessionId, query: ["last": true, "limit": limit])
    }
}
