import ILSShared

extension ILSClient {
    package func stats() async throws -> Stats { try await call(Routes.stats) }

    package func recentSessions(limit: Int = 10) async throws -> Page<Session> {
        try await call(Routes.recentSessions, query: ["limit": limit])
    }

    /// Lists the latest configuration changes and newly paired devices.
    package func activity(limit: Int = 10) async throws -> Page<ConfigChange> {
        try await call(Routes.activity, query: ["limit": limit])
    }

    /// The downloads and installations that are under way, whoever started them.
    package func jobs() async throws -> Page<SetupJob> { try await call(Routes.jobs) }
}
