import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for plugins and their marketplaces.
struct PluginRoutes: Sendable {
    let plugins: PluginService
    let marketplaces: MarketplaceService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.plugins) { call, _ in
            Page(of: try await plugins.installed(projectID: call.projectID), in: try call.window())
        }
        router.add(Routes.searchPlugins) { call, _ in
            let found = try await plugins.search(
                call.text("q"), category: call.text("category"), projectID: call.projectID)
            return Page(of: found, in: try call.window())
        }
        router.add(Routes.installPlugin) { _, request in try await plugins.install(request) }
        router.add(Routes.updatePlugin) { call, _ in try await plugins.update(call.name, projectID: call.projectID) }
        router.add(Routes.uninstallPlugin) { call, _ in
            try await plugins.uninstall(call.name, projectID: call.projectID)
            return Deletion()
        }
        router.addSwitch(on: Routes.enablePlugin, off: Routes.disablePlugin) { call, isEnabled in
            try await plugins.setEnabled(isEnabled, call.name, projectID: call.projectID)
        }

        for endpoint in [Routes.marketplaces, Routes.marketplaceList] {
            router.add(endpoint) { call, _ in
                Page(of: try await marketplaces.list(projectID: call.projectID), in: try call.window())
            }
        }
        for endpoint in [Routes.addMarketplace, Routes.addPluginMarketplace] {
            router.add(endpoint) { _, request in try await marketplaces.add(request) }
        }
        router.add(Routes.updateMarketplace) { call, _ in try await marketplaces.update(call.name) }
        router.add(Routes.removeMarketplace) { call, _ in
            try await marketplaces.remove(call.name)
            return Deletion()
        }
    }
}
