import ILSShared

/// A plugin is identified by its name or its id. While a call downloads something, `jobs` reports its progress.
extension ILSClient {
    /// Lists the plugins installed for the user and, if `projectId` is given, for that project.
    public func plugins(projectId: String? = nil, page: Int = 1, limit: Int = 500) async throws -> Page<Plugin> {
        try await call(Routes.plugins, query: ["projectId": projectId, "page": page, "limit": limit])
    }

    /// Searches the plugins that the known marketplaces offer. An empty `text` matches all of them.
    public func searchPlugins(
        _ text: String = "", category: String? = nil, projectId: String? = nil, page: Int = 1, limit: Int = 50
    ) async throws -> Page<Plugin> {
        let query: Query = ["q": text, "category": category, "projectId": projectId, "page": page, "limit": limit]
        return try await call(Routes.searchPlugins, query: query)
    }

    /// Installs a plugin from a marketplace. Every scope but `user` needs a `projectId`. Waits up to five minutes.
    @discardableResult
    public func installPlugin(
        _ name: String, from marketplace: String, scope: ConfigScope = .user, projectId: String? = nil
    ) async throws -> Plugin {
        let request = PluginRequest(pluginName: name, marketplace: marketplace, scope: scope, projectId: projectId)
        return try await patient.call(Routes.installPlugin, body: request)
    }

    /// Updates a plugin to the version that its marketplace offers. Waits up to five minutes.
    @discardableResult
    public func updatePlugin(_ name: String, projectId: String? = nil) async throws -> Plugin {
        try await patient.call(Routes.updatePlugin, id: name, query: ["projectId": projectId])
    }

    /// Uninstalls a plugin, but keeps its data. Waits up to five minutes.
    public func uninstallPlugin(_ name: String, projectId: String? = nil) async throws {
        _ = try await patient.call(Routes.uninstallPlugin, id: name, query: ["projectId": projectId])
    }

    /// Enables or disables a plugin. A disabled plugin stays installed. Retried.
    public func setPlugin(_ name: String, enabled: Bool, projectId: String? = nil) async throws {
        let route = enabled ? Routes.enablePlugin : Routes.disablePlugin
        _ = try await call(route, id: name, query: ["projectId": projectId], isSafeToRepeat: true)
    }

    /// Lists the known marketplaces, each with the plugins that it offers.
    public func marketplaces(
        projectId: String? = nil, page: Int = 1, limit: Int = 500
    ) async throws -> Page<Marketplace> {
        try await call(Routes.marketplaces, query: ["projectId": projectId, "page": page, "limit": limit])
    }

    /// Adds a marketplace. `repo` is `owner/repo` on GitHub, a git URL, or a folder on the server. Waits up to five
    /// minutes.
    @discardableResult
    public func addMarketplace(_ repo: String) async throws -> Marketplace {
        try await patient.call(Routes.addPluginMarketplace, body: NewMarketplace(repo: repo))
    }

    /// Fetches a marketplace's catalog again. Waits up to five minutes.
    @discardableResult
    public func updateMarketplace(_ name: String) async throws -> Marketplace {
        try await patient.call(Routes.updateMarketplace, id: name)
    }

    /// Removes a marketplace and uninstalls its plugins. Waits up to five minutes.
    public func removeMarketplace(_ name: String) async throws {
        _ = try await patient.call(Routes.removeMarketplace, id: name)
    }
}
