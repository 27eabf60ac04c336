import HostSystem

/// Skills, MCP servers, plugins and settings.
package struct SetupServices: Sendable {
    package let skills: SkillService
    package let skillSearch: SkillSearch
    package let skillInstaller: SkillInstaller
    package let gitHub: GitHub
    package let mcp: MCPService
    package let mcpRegistry: MCPRegistry
    package let plugins: PluginService
    package let marketplaces: MarketplaceService
    package let config: ConfigService
    package let history: ConfigHistoryService
    package let jobs: JobBoard
    package let dashboard: DashboardService
    /// In the background, since `.claude.json` can have megabytes.
    private let firstLook: Task<Void, Never>

    init(_ context: SetupContext) async {
        let recorder = context.recorder
        let web = WebCache(context: context)
        jobs = JobBoard(changes: context.changes)
        gitHub = GitHub(context: context, cache: web)
        let commands = PluginCommands(context: context, recorder: recorder, jobs: jobs)
        skills = SkillService(context: context, recorder: recorder, index: SkillIndex(changes: context.changes))
        skillSearch = SkillSearch(gitHub: gitHub, skills: skills)
        skillInstaller = SkillInstaller(context: context, gitHub: gitHub, skills: skills, jobs: jobs)
        mcp = MCPService(context: context, recorder: recorder)
        mcpRegistry = MCPRegistry(context: context, cache: web)
        marketplaces = MarketplaceService(context: context, commands: commands, gitHub: gitHub)
        plugins = PluginService(context: context, recorder: recorder, commands: commands, marketplaces: marketplaces)
        config = ConfigService(context: context, recorder: recorder)
        history = ConfigHistoryService(context: context, recorder: recorder, commands: commands, skills: skills.index)
        dashboard = DashboardService(context: context, skills: skills, mcp: mcp)
        firstLook = Task {
            do { try await recorder.noticeOutsideChanges() } catch { context.log.error("setup.notice", error) }
        }
    }

    func close() async {
        await jobs.cancelAll()
        await firstLook.value
    }
}
