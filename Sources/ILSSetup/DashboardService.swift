import ILSChat
import ILSHistory
import ILSShared

/// The counts on the home screen. Computing them waits for no program and calls no outside service.
package struct DashboardService: Sendable {
    let resolver: SetupResolver
    let projects: ProjectService
    let sessions: SessionService
    let skills: SkillService
    let mcp: MCPService

    package func stats() async throws -> Stats {
        var stats = Stats()
        stats.projects.total = await projects.count()
        stats.sessions.total = try await sessions.list(window: Window(limit: 1)).total
        stats.sessions.active = try await sessions.list(SessionFilter(active: true), window: Window(limit: 1))
            .total
        (stats.skills.total, stats.skills.active) = await skills.counts()
        // Claude Code loads nothing from a broken file either. The lists say what is wrong with it.
        let servers = (try? await mcp.usersOwn()) ?? []
        stats.mcpServers.total = servers.count
        stats.mcpServers.healthy = servers.count { $0.status == .healthy }
        stats.mcpServers.unchecked = servers.count { $0.isEnabled && $0.status == .unknown }
        let installed = (try? await resolver.installedPlugins(in: SetupPlace(), waits: false)) ?? []
        stats.plugins.total = installed.count
        stats.plugins.enabled = installed.count(where: \.isEnabled)
        return stats
    }

    package func recentSessions(_ window: Window) async throws -> Page<Session> {
        try await sessions.list(window: window)
    }
}
