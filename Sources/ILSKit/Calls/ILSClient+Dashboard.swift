import ILSShared

extension ILSClient {
    public func stats() async throws -> Stats { try await call(Routes.stats) }

    public func recentSessions(limit: Int = 10) async throws -> Page<Session> {
        try await call(Routes.recentSessions, query: ["limit": limit])
    }

    /// The latest changes to the set-up.
    public func activity(limit: Int = 10) async throws -> Page<ConfigChange> {
        try await call(Routes.activity, query: ["limit": limit])
    }

    /// The downloads and installations that are under way, whoever started them.
    public func jobs() async throws -> Page<SetupJob> { try await call(Routes.jobs) }
}
