import HostSystem
import ILSChat
import ILSCore
import ILSHistory

/// Builds the parts of this module: skills, MCP servers, plugins, settings and the settings history.
package struct SetupServices: Sendable {
    package let skills: SkillService
    package let skillSearch: SkillSearch
    package let skillInstaller: SkillInstaller
    package let gitHub: GitHub
    package let mcp: MCPService
    package let mcpLogins: MCPLogins
    package let mcpRegistry: MCPRegistry
    package let plugins: PluginService
    package let marketplaces: MarketplaceService
    package let config: ConfigService
    package let hookEditor: HookEditor
    package let documents: DocumentService
    package let history: ConfigHistoryService
    package let hook: HookService
    package let jobs: RunningJobs
    package let dashboard: DashboardService
    /// Runs in the background, since `.claude.json` can be megabytes in size.
    private let firstScan: Task<Void, Never>

    /// Chats record decisions with it too, so it is built before them.
    package static func recorder(core: CoreServices) -> ChangeRecorder {
        ChangeRecorder(
            folder: core.folder, database: core.database, home: core.settings.claudeHome, changes: core.changes,
            clock: core.clock)
    }

    package init(core: CoreServices, history: HistoryServices, chat: ChatServices, recorder: ChangeRecorder) {
        let (folder, settings) = (core.folder, core.settings)
        let inspector = SetupInspector(claude: core.claude, folder: folder, settings: settings, changes: core.changes)
        let resolver = SetupResolver(
            projects: history.projects, inspector: inspector, home: settings.home, claudeHome: settings.claudeHome)
        hook = HookService(
            folder: folder, settings: settings, preferences: core.preferences, recorder: recorder, inspector: inspector)
        let web = HTTPCache(database: core.database, http: core.http, clock: core.clock)
        jobs = RunningJobs(changes: core.changes)
        gitHub = GitHub(server: settings, database: core.database, changes: core.changes, cache: web)
        let commands = PluginCommands(
            resolver: resolver, dataFolder: folder, logins: core.preferences, claude: core.claude,
            claudeHome: settings.claudeHome, trust: history.trust, chat: chat.service, recorder: recorder, jobs: jobs)
        skills = SkillService(
            resolver: resolver, dataFolder: folder, claudeHome: settings.claudeHome, inspector: inspector,
            chat: chat.service, changes: core.changes, recorder: recorder, index: SkillIndex(changes: core.changes))
        skillSearch = SkillSearch(gitHub: gitHub, skills: skills)
        skillInstaller = SkillInstaller(
            dataFolder: folder, server: settings, gitHub: gitHub, skills: skills, jobs: jobs)
        mcp = MCPService(
            resolver: resolver, dataFolder: folder, claude: core.claude, claudeHome: settings.claudeHome,
            inspector: inspector, trust: history.trust, chat: chat.service, changes: core.changes, recorder: recorder)
        mcpLogins = MCPLogins(mcp: mcp, chat: chat.service, clock: core.clock)
        mcpRegistry = MCPRegistry(server: settings, cache: web)
        marketplaces = MarketplaceService(
            resolver: resolver, server: settings, claudeHome: settings.claudeHome, changes: core.changes,
            commands: commands, gitHub: gitHub)
        plugins = PluginService(
            resolver: resolver, claudeHome: settings.claudeHome, chat: chat.service, recorder: recorder,
            commands: commands, marketplaces: marketplaces)
        config = ConfigService(
            resolver: resolver, claudeHome: settings.claudeHome, inspector: inspector, trust: history.trust,
            chat: chat.service, recorder: recorder)
        hookEditor = HookEditor(
            resolver: resolver, claudeHome: settings.claudeHome, inspector: inspector, chat: chat.service,
            recorder: recorder)
        documents = DocumentService(
            resolver: resolver, claudeHome: settings.claudeHome, inspector: inspector, chat: chat.service,
            config: config, recorder: recorder)
        self.history = ConfigHistoryService(
            merger: LineMerger(folder: folder, settings: settings), inspector: inspector, chat: chat.service,
            changes: core.changes, recorder: recorder, commands: commands, skills: skills.index)
        dashboard = DashboardService(
            resolver: resolver, projects: history.projects, sessions: chat.sessions, skills: skills, mcp: mcp)
        firstScan = Task {
            do { try await recorder.noticeOutsideChanges() } catch { core.log.error("setup.notice", error) }
        }
    }

    package func close() async {
        await jobs.cancelAll()
        await mcpLogins.close()
        await firstScan.value
    }
}
