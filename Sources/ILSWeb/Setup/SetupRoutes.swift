import HTTPServer
import ILSAPI
import ILSServices

/// The addresses of the pages for skills, MCP servers, plugins and settings.
struct SetupRoutes {
    let services: Services

    func add(to router: inout Router<Handler>) {
        addSkills(to: &router)
        addMCP(to: &router)
        addPlugins(to: &router)
        addSettings(to: &router)
    }

    private func addSkills(to router: inout Router<Handler>) {
        let (list, detail) = (SkillListPage(services: services), SkillPage(services: services))
        let (editor, discovery) = (SkillEditorPage(services: services), SkillDiscoveryPage(services: services))
        let preview = SkillPreviewPage(services: services)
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
        let (list, form) = (MCPListPage(services: services), MCPFormPage(services: services))
        let paste = MCPPastePage(services: services)
        router.page("/mcp", list.show)
        router.action("/mcp/check", list.check)
        router.action("/mcp/check-all", list.checkAll)
        router.action("/mcp/approve", list.approve)
        router.action("/mcp/switch", list.setEnabled)
        router.action("/mcp/delete", list.delete)
        router.page("/mcp/new", form.showNew, submit: form.add)
        router.page("/mcp/edit", form.show, submit: form.save)
        router.page("/mcp/paste", paste.show, submit: paste.add)
        router.page("/mcp/registry", MCPRegistryPage(services: services).show)
    }

    private func addPlugins(to router: inout Router<Handler>) {
        let (list, offers) = (PluginListPage(services: services), PluginOffersPage(services: services))
        let markets = MarketplacesPage(services: services)
        router.page("/plugins", list.show)
        router.action("/plugins/switch", list.setEnabled)
        router.action("/plugins/update", list.update)
        router.action("/plugins/uninstall", list.uninstall)
        router.page("/plugins/browse", offers.show, submit: offers.install)
        router.page("/plugins/marketplaces", markets.show, submit: markets.add)
        router.action("/plugins/marketplaces/update", markets.update)
        router.action("/plugins/marketplaces/remove", markets.remove)
    }

    private func addSettings(to router: inout Router<Handler>) {
        let (settings, file) = (SettingsPage(services: services), SettingsFilePage(services: services))
        let (instructions, inForce) = (InstructionsPage(services: services), InForcePages(services: services))
        let changes = ChangePages(services: services)
        router.page("/settings", settings.show)
        router.action("/settings/token", settings.saveToken)
        router.action("/settings/token/forget", settings.forgetToken)
        router.page("/settings/file", file.show, submit: file.save)
        router.add("POST", "/settings/draft", Handler(run: file.review))
        router.page("/settings/instructions", instructions.show, submit: instructions.save)
        router.page("/settings/in-force", inForce.values)
        router.page("/settings/permissions", inForce.rules)
        router.action("/settings/permissions/:id/remove", inForce.removeRule)
        router.page("/changes", changes.all)
        router.page("/changes/:id", changes.one)
        router.action("/changes/:id/undo", changes.undo)
        router.action("/projects/:id/trust") { [services] call in
            _ = try await services.projects.trust(call.id)
            return .reload
        }
    }
}
