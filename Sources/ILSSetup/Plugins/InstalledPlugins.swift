import ClaudeCode
import HostSystem
import ILSShared

extension ClaudeHome {
    /// One record for each plugin, sorted by id. A project's record overrides the user's. Blocks the calling thread.
    func installedPlugins(in place: SetupPlace) throws -> [InstalledPlugin] {
        let records = try installedPlugins().filter { $0.applies(in: place.folder) }
        return Dictionary(records.map { ($0.id, $0) }) { $1.projectPath == nil ? $0 : $1 }.values.sorted {
            $0.id < $1.id
        }
    }
}

extension SetupResolver {
    func location(of plugin: InstalledPlugin) async -> ConfigLocation {
        await offload { plugin.location(home: home) }
    }

    /// The installed plugins, without the details that only their marketplaces have.
    func installedPlugins(in place: SetupPlace, waits: Bool = true) async throws -> [Plugin] {
        let enabled = await settingsStack(in: place, waits: waits).enabledPlugins
        return try await offload {
            try claudeHome.installedPlugins(in: place).map { record in
                var plugin = Plugin(name: record.name, marketplace: record.marketplace)
                plugin.description = record.description
                plugin.version = record.version
                plugin.scope = record.scope
                (plugin.isInstalled, plugin.isEnabled) = (true, enabled.contains(record.id))
                return plugin
            }
        }
    }
}

extension Plugin {
    /// An installed plugin, with what its marketplace says about it.
    package func described(by offer: Plugin) -> Plugin {
        var plugin = self
        plugin.description = offer.description ?? description
        plugin.availableVersion = offer.version == version ? nil : offer.version
        plugin.category = offer.category
        plugin.stars = offer.stars
        plugin.source = offer.source
        return plugin
    }
}
