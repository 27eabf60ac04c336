import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// The addresses of the pages for skills, MCP servers, plugins and settings.
extension WebApp {
    func addSetupRoutes(to router: inout Router<Handler>) {
        addSkills(to: &router)
        addMCP(to: &router)
        addPlugins(to: &router)
        addSettings(to: &router)
        addHooksAndDocuments(to: &router)
    }

    private func addSkills(to router: inout Router<Handler>) {
        let list = SkillListPage(
            overviews: overviews, projects: services.history.projects, skills: services.setup.skills)
        let detail = SkillPage(overviews: overviews, projects: services.history.projects, skills: services.setup.skills)
        let editor = SkillEditorPage(
            overviews: overviews, projects: services.history.projects, skills: services.setup.skills)
        let discovery = SkillDiscoveryPage(
            overviews: overviews, projects: services.history.projects, skillSearch: services.setup.skillSearch,
            skillInstaller: services.setup.skillInstaller)
        let preview = SkillPreviewPage(
            overviews: overviews, projects: services.history.projects, skillInstaller: services.setup.skillInstaller)
        router.page("/skills", list.show)
        router.page("/skills/:id", detail.show)
        router.action("/skills/:id/switch", detail.setEnabled)
        router.action("/skills/:id/delete", detail.delete)
        router.page("/skills/new", editor.showNew, submit: editor.create)
        router.page("/skills/:id/edit", editor.show, submit: editor.save)
        router.page("/skills/discover", discovery.show, submit: discovery.install)
        router.page("/skills/preview", preview.show, submit: preview.fetch)
        router.action("/skills/install", preview.install)
    }

    private func addMCP(to router: inout Router<Handler>) {
        let list = MCPListPage(overviews: overviews, projects: services.history.projects, mcp: services.setup.mcp)
        let form = MCPFormPage(
            overviews: overviews, projects: services.history.projects, mcp: services.setup.mcp,
            mcpRegistry: services.setup.mcpRegistry)
        let paste = MCPPastePage(overviews: overviews, projects: services.history.projects, mcp: services.setup.mcp)
        router.page("/mcp", list.show)
        router.action("/mcp/check", list.check)
        router.action("/mcp/check-all", list.checkAll)
        router.action("/mcp/approve", list.approve)
        router.action("/mcp/switch", list.setEnabled)
        router.action("/mcp/delete", list.delete)
        let login = MCPLoginPage(overviews: overviews, logins: services.setup.mcpLogins)
        router.page("/mcp/login", login.show, submit: login.start)
        router.action("/mcp/login/finish", login.finish)
        router.add("GET", MCPLogins.returnPath, Handler(isPublic: true, run: login.finishOnReturn))
        router.page("/mcp/new", form.showNew, submit: form.add)
        router.page("/mcp/edit", form.show, submit: form.save)
        router.page("/mcp/paste", paste.show, submit: paste.add)
        router.page(
            "/mcp/registry",
            MCPRegistryPage(
                overviews: overviews, projects: services.history.projects, mcpRegistry: services.setup.mcpRegistry
            ).show)
    }

    private func addPlugins(to router: inout Router<Handler>) {
        let list = PluginListPage(
            overviews: overviews, projects: services.history.projects, plugins: services.setup.plugins)
        let offers = PluginOffersPage(
            overviews: overviews, projects: services.history.projects, plugins: services.setup.plugins,
            marketplaces: services.setup.marketplaces)
        let markets = MarketplacesPage(
            overviews: overviews, projects: services.history.projects, marketplaces: services.setup.marketplaces)
        router.page("/plugins", list.show)
        router.action("/plugins/switch", list.setEnabled)
        router.action("/plugins/update", list.update)
        router.action("/plugins/uninstall", list.uninstall)
        router.page("/plugins/browse", offers.show, submit: offers.install)
        router.page("/plugins/marketplaces", markets.show, submit: markets.add)
        router.action("/plugins/marketplaces/update", markets.update)
        router.action("/plugins/marketplaces/remove", markets.remove)
    }

    private func addHooksAndDocuments(to router: inout Router<Handler>) {
        let projects = services.history.projects
        let hooks = HookPages(overviews: overviews, projects: projects, hooks: services.setup.hookEditor)
        router.page("/settings/hooks", hooks.list)
        router.page("/settings/hooks/new", hooks.form, submit: hooks.save)
        router.page("/settings/hooks/:id", hooks.form, submit: hooks.save)
        router.action("/settings/hooks/:id/delete", hooks.delete)
        let documents = DocumentPages(overviews: overviews, projects: projects, documents: services.setup.documents)
        router.page("/settings/subagents") { try await documents.list(.subagent, $0) }
        router.page("/settings/memory") { try await documents.list(.memory, $0) }
        router.page("/settings/subagents/new", documents.showNew, submit: documents.create)
        router.page("/settings/documents/:id", documents.show, submit: documents.save)
        router.action("/settings/documents/:id/delete", documents.delete)
    }

    private func addSettings(to router: inout Router<Handler>) {
        let settings = SettingsPage(overviews: overviews, server: services.status, gitHub: services.setup.gitHub)
        let file = SettingsFilePage(
            overviews: overviews, projects: services.history.projects, claude: services.core.claude,
            config: services.setup.config)
        let instructions = InstructionsPage(
            overviews: overviews, projects: services.history.projects, config: services.setup.config)
        let effective = EffectiveSettingsPages(
            overviews: overviews, projects: services.history.projects, config: services.setup.config)
        let changes = SettingsHistoryPages(overviews: overviews, history: services.setup.history)
        router.page("/settings", settings.show)
        router.action("/settings/token", settings.saveToken)
        router.action("/settings/token/forget", settings.forgetToken)
        router.page("/settings/file", file.show, submit: file.save)
        router.add("POST", "/settings/draft", Handler(run: file.review))
        router.page("/settings/instructions", instructions.show, submit: instructions.save)
        router.page("/settings/in-force", effective.values)
        router.page("/settings/permissions", effective.rules)
        router.action("/settings/permissions/:id/remove", effective.removeRule)
        router.page("/changes", changes.all)
        router.page("/changes/:id", changes.one)
        router.action("/changes/:id/undo", changes.undo)
        router.action("/projects/:id/trust") { call in
            _ = try await services.history.projects.trust(call.id)
            return .reload
        }
    }
}
