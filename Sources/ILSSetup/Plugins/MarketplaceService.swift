import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// The marketplaces that Claude Code knows, read from its copies of them.
package struct MarketplaceService: Sendable {
    package typealias Filter = @Sendable (PluginCatalog.Offer) -> Bool

    let resolver: SetupResolver
    let server: ServiceSettings
    let claudeHome: ClaudeHome
    let changes: ChangeSignal
    let commands: PluginCommands
    let gitHub: GitHub
    let catalogs = FileCache<PluginCatalog>()
    /// By repository. They are looked up in the background, so that no list waits for GitHub.
    let stars = Locked<[String: (count: Int?, askedAt: Date)]>([:])

    /// The official one first.
    package func list(projectID: String? = nil) async throws -> [Marketplace] {
        try await list(projectID: projectID) { _ in true }
    }

    package func add(_ request: NewMarketplace) async throws -> Marketplace {
        let source = try source(of: request)
        let shown = SecretText.masked(GitLogin.split(request.repo).address)
        if source.hasPrefix("/"), await offload({ Files.info(source) == nil }) {
            throw APIError(.validation, "There is no folder at the path \(shown.prefix(300)).")
        }
        let name = try await commands.run(
            .addMarketplace(source: source), title: "Adding \(shown)", subject: shown, as: draft("Added", shown))
        return try await marketplace(name ?? "")
    }

    /// Fetches its catalog again. That changes no plugin, so there is nothing to undo.
    package func update(_ name: String) async throws -> Marketplace {
        let (name, draft) = (try await known(name).name, draft("Updated", name))
        try await commands.run(.updateMarketplace(name), title: "Updating \(name)", subject: name, as: draft)
        try await commands.recorder.add(nil, to: draft)
        return try await marketplace(name)
    }

    /// This also uninstalls its plugins, and keeps their data.
    package func remove(_ name: String) async throws {
        let name = try await known(name).name
        try await commands.removeMarketplace(name, as: draft("Removed", name))
    }

    package func list(projectID: String?, where filter: @escaping Filter) async throws -> [Marketplace] {
        let installed = try await resolver.installedPlugins(in: resolver.place(projectID))
        return try await offers(where: filter).map { market in
            var market = market
            market.plugins = market.plugins.map { offer in
                installed.first { $0.id == offer.id }?.described(by: offer) ?? offer
            }
            return market
        }
    }

    /// The marketplaces and their plugins, without any installation state.
    func offers(where filter: @escaping Filter = { _ in true }) async throws -> [Marketplace] {
        let all = try await offload { try claudeHome.knownMarketplaces().map { describe($0, filter) } }
        return all.filter(\.isOfficial) + all.filter { !$0.isOfficial }
    }

    func known(_ name: String) async throws -> KnownMarketplace {
        let all = try await offload { try claudeHome.knownMarketplaces() }
        guard let market = all.first(where: { $0.name == name }) else { throw Self.notFound }
        return market
    }

    private static let notFound = APIError(.notFound, "There is no marketplace of this name.")

    private func marketplace(_ name: String) async throws -> Marketplace {
        guard let market = try await list().first(where: { $0.name == name }) else { throw Self.notFound }
        return market
    }

    private func source(of request: NewMarketplace) throws -> String {
        let repo = request.repo.trimmingCharacters(in: .whitespacesAndNewlines)
        let kind = MarketplaceForm.kind(of: repo)
        guard [nil, "github", "git", "directory"].contains(request.source) else {
            throw APIError(.validation, "The source must be github, git or directory.")
        }
        if request.source ?? kind == "github", let repository = gitHub.repositoryName(in: repo) {
            // The CLI knows the short form only for github.com.
            return gitHub.site == GitHub.publicSite ? repository : gitHub.cloneAddress(of: repository)
        }
        guard let kind, kind != "github", request.source != "github" else {
            let rule = request.source == "github" ? "For GitHub, the repo must be owner/repo." : MarketplaceForm.rule
            throw APIError(.validation, rule)
        }
        return Files.expandingTilde(repo, home: server.home)
    }

    /// Blocks the calling thread.
    private func describe(_ known: KnownMarketplace, _ filter: Filter) -> Marketplace {
        var market = Marketplace(
            name: known.name, source: known.kind, repo: SecretText.masked(GitLogin.split(known.origin).address))
        let repository = gitHub.repositoryName(in: known.origin)
        market.isOfficial = repository == Marketplace.officialRepository
        market.lastUpdated = known.lastUpdated
        do {
            let path = known.catalogPath
            let catalog = try catalogs.value(for: path) { try PluginCatalog(path: path) }
            let stars = repository.flatMap(starCount)
            market.description = catalog.description
            market.categories = Set(catalog.offers.compactMap(\.category)).sorted()
            market.plugins = catalog.offers.filter(filter).map { offer in
                var plugin = Plugin(name: offer.name, marketplace: known.name)
                plugin.description = offer.description
                plugin.version = offer.version
                plugin.category = offer.category
                plugin.stars = offer.isBundled ? stars : nil
                plugin.source = market.isOfficial ? .official : .community
                return plugin
            }
        } catch {
            market.error = APIError.sentence(for: error)
        }
        return market
    }

    private func starCount(of repository: String) -> Int? {
        stars.withLock { known in
            if let entry = known[repository], -entry.askedAt.timeIntervalSinceNow < 3600 { return entry.count }
            known[repository] = (known[repository]?.count, Date())
            Task {
                guard let count = await gitHub.repositories([repository])[repository]?.stars else { return }
                stars.withLock { $0[repository]?.count = count }
                changes.post()
            }
            return known[repository]?.count
        }
    }

    private func draft(_ verb: String, _ name: String) -> ChangeDraft {
        ChangeDraft(.plugins, "\(verb) the marketplace \(name)", path: claudeHome.marketplacesPath)
    }
}
