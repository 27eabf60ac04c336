import ClaudeCode
import HostSystem
import ILSChat
import ILSCore
import ILSHistory
import ILSShared

/// Runs `claude plugin`, one command at a time, and records what each one changed.
struct PluginCommands: Sendable {
    let resolver: SetupResolver
    let dataFolder: DataFolder
    let logins: StoredPreferences
    let claude: ClaudeService
    let claudeHome: ClaudeHome
    let trust: TrustService
    let chat: ChatService
    let recorder: ChangeRecorder
    let jobs: RunningJobs
    let lock = AsyncLock()

    /// Returns the name of the marketplace, for a command about one.
    @discardableResult
    func run(_ command: PluginCommand, title: String, subject: String, as draft: ChangeDraft) async throws -> String? {
        try await job(title, subject: subject, as: draft) { try await execute(command, as: draft, report: $0) }
    }

    /// The CLI would uninstall its plugins too, but then deletes their data, which no undo could bring back.
    func removeMarketplace(_ name: String, as draft: ChangeDraft) async throws {
        try await job("Removing \(name)", subject: name, as: draft) { report in
            let plugins = try await state().plugins.filter { $0.marketplace == name }
            // Refuse if a project has one of its plugins: uninstalling there would change settings that
            // a team may share.
            for plugin in plugins {
                guard let folder = plugin.projectPath, await offload({ Files.isFolder(folder) }) else { continue }
                throw APIError(.conflict, "The plugin \(plugin.name) is installed in \(folder). Uninstall it first.")
            }
            for plugin in plugins where plugin.scope == .user {
                try await execute(.uninstall(plugin.id, .user), as: draft, report: report)
            }
            try await execute(.removeMarketplace(name), as: draft, report: report)
        }
    }

    /// Does only what is still to do, so that an undo that failed half-way can be tried again.
    func revert(from new: PluginState, to old: PluginState, as draft: ChangeDraft) async throws {
        try await job(draft.entry.summary, subject: draft.entry.path, as: draft) { report in
            for market in try await old.subtracting(state()).marketplaces {
                try await execute(.addMarketplace(source: market.source), as: draft, report: report)
            }
            for plugin in try await old.subtracting(state()).plugins {
                try await bringBack(plugin, as: draft, report: report)
            }
            for plugin in try await state().plugins
            where new.plugins.contains(where: plugin.hasPlace) && !old.plugins.contains(where: plugin.hasPlace) {
                try await execute(.uninstall(plugin.id, resolver.location(of: plugin)), as: draft, report: report)
            }
            for market in new.marketplaces { try await removeIfUnused(market.name, as: draft, report: report) }
        }
    }

    private func bringBack(_ plugin: InstalledPlugin, as draft: ChangeDraft, report: RunningJobs.Report) async throws {
        guard try await state().plugins.contains(where: plugin.hasPlace) else {
            try await execute(.install(plugin.id, resolver.location(of: plugin)), as: draft, report: report)
            return
        }
        let file = claudeHome.installedPluginsFile
        _ = try await explainingErrors(of: file.path) {
            try await ConfigWriter.apply(ConfigWriter.json { try plugin.reinstate(in: &$0) }, to: file)
        }
    }

    /// Removing a marketplace uninstalls its plugins, so it stays if any were installed after the change being undone.
    private func removeIfUnused(_ name: String, as draft: ChangeDraft, report: RunningJobs.Report) async throws {
        let state = try await state()
        guard state.marketplaces.contains(where: { $0.name == name }) else { return }
        if let plugin = state.plugins.first(where: { $0.marketplace == name }) {
            throw APIError(.conflict, "The plugin \(plugin.name) is installed from \(name). Uninstall it first.")
        }
        try await execute(.removeMarketplace(name), as: draft, report: report)
    }

    private func job<Value: Sendable>(
        _ title: String, subject: String, as draft: ChangeDraft,
        _ work: @escaping @Sendable (RunningJobs.Report) async throws -> Value
    ) async throws -> Value {
        try await jobs.run(title, subject: subject) { report in
            try await lock.withLock {
                let before = try await state()
                do {
                    let value = try await work(report)
                    try await recordChange(since: before, in: draft)
                    return value
                } catch {
                    try await recordChange(since: before, in: draft)
                    throw error
                }
            }
        }
    }

    private func recordChange(since before: PluginState, in draft: ChangeDraft) async throws {
        let after = try await state()
        let (gone, added) = (before.subtracting(after), after.subtracting(before))
        guard gone != added else { return }
        try await recorder.add(.plugins(before: gone, after: added), to: draft)
        await chat.reloadExtensions()
    }

    @discardableResult
    private func execute(_ command: PluginCommand, as draft: ChangeDraft, report: RunningJobs.Report) async throws
        -> String?
    {
        // In a project the CLI runs git, which obeys the folder's own configuration.
        if let folder = command.folder { try await trust.require(folder.path) }
        let settings = await resolver.settingsStack(in: SetupPlace(folder: command.folder))
        // The CLI treats a broken file as an empty one, and then reports wrong results.
        try settings.expectUsable()
        let program = try await claude.program()
        report(command.step)
        let (command, login) = try await separatingLogin(from: command)
        do {
            let name = try await recorder.attributing(settings.layers.map(\.file), to: draft) {
                try await program.run(command, login: login, neutralFolder: dataFolder.emptyFolder)
            }
            if case .addMarketplace(let source) = command, let login {
                try await logins.set(Self.key(ofLoginFor: source), to: login)
            }
            return name
        } catch let error as APIError {
            throw APIError(error.code, SecretText.masked(error.reason))
        }
    }

    private static func key(ofLoginFor source: String) -> String {
        "marketplaceLogin:" + source.prefix { $0 != "#" }.replacing(/(\.git)?\/?$/, with: "")
    }

    /// A login that came with a marketplace's address is kept for its updates, and for undoing its removal.
    private func separatingLogin(from command: PluginCommand) async throws -> (PluginCommand, GitLogin?) {
        guard case .addMarketplace(let typed) = command else {
            let source = try await state().marketplaces.first { $0.name == command.marketplace }?.source
            guard let source else { return (command, nil) }
            return (command, try await logins.value(of: Self.key(ofLoginFor: source)))
        }
        let (source, given) = GitLogin.split(typed)
        guard given == nil || !source.hasSuffix(".json") else {
            throw APIError(.validation, "A password can only go with the address of a git repository, not of a file.")
        }
        let login =
            if let given { given } else { try await logins.value(of: Self.key(ofLoginFor: source)) as GitLogin? }
        return (.addMarketplace(source: source), login)
    }

    private func state() async throws -> PluginState {
        let home = claudeHome
        return try await offload {
            PluginState(plugins: try home.installedPlugins(), marketplaces: try home.knownMarketplaces())
        }
    }
}

extension PluginCommand {
    fileprivate var step: String {
        switch self {
        case .install, .update: "Fetching the plugin"
        case .addMarketplace, .updateMarketplace: "Fetching the marketplace"
        case .uninstall, .removeMarketplace: "Removing"
        }
    }
}
