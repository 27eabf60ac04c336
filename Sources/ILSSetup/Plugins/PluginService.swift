import ClaudeCode
import HostSystem
import ILSChat
import ILSShared

/// Installed plugins, and those on offer. A plugin is named as `name` or `name@marketplace`.
package struct PluginService: Sendable {
    let resolver: SetupResolver
    let claudeHome: ClaudeHome
    let chat: ChatService
    let recorder: ChangeRecorder
    let commands: PluginCommands
    let marketplaces: MarketplaceService

    /// The user's and, with a project, that project's. It reads the CLI's files and runs nothing.
    package func installed(projectID: String? = nil) async throws -> [Plugin] {
        let installed = try await resolver.installedPlugins(in: resolver.place(projectID))
        let offers = ((try? await marketplaces.offers()) ?? []).flatMap(\.plugins)
        return installed.map { plugin in offers.first { $0.id == plugin.id }.map(plugin.described) ?? plugin }
    }

    /// Every word must be in a plugin's name, description, category or keywords.
    package func search(_ text: String?, category: String? = nil, projectID: String? = nil) async throws -> [Plugin] {
        let words = (text ?? "").lowercased().split(whereSeparator: \.isWhitespace)
        let found = try await marketplaces.list(projectID: projectID) { offer in
            let about = ([offer.name, offer.description ?? "", offer.category ?? ""] + offer.keywords)
                .joined(separator: " ").lowercased()
            return words.allSatisfy { about.contains($0) }
                && (category == nil || offer.category?.lowercased() == category?.lowercased())
        }
        return found.flatMap(\.plugins)
    }

    package func install(_ request: PluginRequest) async throws -> Plugin {
        let location = try await resolver.place(request.projectId).location(request.scope)
        let market = try await marketplaces.known(request.marketplace)
        guard request.pluginName.wholeMatch(of: /[^\s@\p{Cc}]{1,200}/) != nil else {
            throw APIError(.validation, "The pluginName must be one word, without an @.")
        }
        let (name, id) = (request.pluginName, "\(request.pluginName)@\(market.name)")
        try await commands.run(
            .install(id, location), title: "Installing \(name)", subject: id, as: draft("Installed", name))
        return try await plugin(id, projectID: request.projectId)
    }

    package func update(_ name: String, projectID: String? = nil) async throws -> Plugin {
        let old = try await find(name, in: resolver.place(projectID))
        let command = PluginCommand.update(old.id, await resolver.location(of: old))
        try await commands.run(command, title: "Updating \(old.name)", subject: old.id, as: draft("Updated", old.name))
        return try await plugin(old.id, projectID: projectID)
    }

    package func uninstall(_ name: String, projectID: String? = nil) async throws {
        let old = try await find(name, in: resolver.place(projectID))
        let command = PluginCommand.uninstall(old.id, await resolver.location(of: old))
        try await commands.run(
            command, title: "Uninstalling \(old.name)", subject: old.id, as: draft("Uninstalled", old.name))
    }

    /// Through our own writer, since `claude plugin enable` would reorder and reformat the settings.
    package func setEnabled(_ isEnabled: Bool, _ name: String, projectID: String? = nil) async throws {
        let place = try await resolver.place(projectID)
        let plugin = try await find(name, in: place)
        try await recorder.set(
            .plugin(plugin.id), to: isEnabled, in: resolver.settingsStack(in: place),
            belongsToProject: plugin.projectPath != nil, area: .plugins, subject: "the plugin \(plugin.name)")
        await chat.reloadExtensions()
    }

    private func plugin(_ id: String, projectID: String?) async throws -> Plugin {
        guard let plugin = try await installed(projectID: projectID).first(where: { $0.id == id }) else {
            throw APIError(.upstream, "Claude Code reported success, but does not list \(id) as installed.")
        }
        return plugin
    }

    private func find(_ name: String, in place: SetupPlace) async throws -> InstalledPlugin {
        let all = try await offload { try claudeHome.installedPlugins(in: place) }
        let found = all.filter { $0.id == name || $0.name == name }
        guard let plugin = found.first else { throw APIError(.notFound, "No plugin of this name is installed.") }
        guard found.count == 1 else {
            throw APIError(.conflict, "Say which one you mean: \(found.map(\.id).joined(separator: " or ")).")
        }
        return plugin
    }

    private func draft(_ verb: String, _ name: String) -> ChangeDraft {
        ChangeDraft(.plugins, "\(verb) the plugin \(name)", path: claudeHome.installedPluginsFile.path)
    }
}
