import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The plugins that the marketplaces offer.
@MainActor @Observable
public final class PluginOffersModel {
    public var search = ""
    /// Empty for all.
    public var category = ""
    /// The scope to install into, if a project is chosen.
    public var scope = ConfigScope.user
    public let list: Listing<Plugin>
    public let marketplaces: MarketplacesModel

    private let setup: SetupActions

    public init(in workspace: Workspace) {
        list = Listing(in: workspace)
        marketplaces = MarketplacesModel(in: workspace)
        setup = workspace.setup
    }

    public var categories: [Choice] { marketplaces.list.items.categoryChoices }
    public var canChooseScope: Bool { setup.projectID != nil }
    /// `run` must start again when this changes.
    public var query: [String] { [search, category, setup.projectChoice] }

    public var state: LoadState {
        guard case .empty = list.state else { return list.state }
        return .empty(.pluginOffers(hasMarketplaces: !marketplaces.list.items.isEmpty))
    }

    /// The marketplace's name, over the first of its plugins.
    public func heading(over plugin: Plugin) -> String? {
        list.items.first { $0.marketplace == plugin.marketplace } == plugin ? plugin.marketplace : nil
    }

    public func run() async {
        let (words, category, projectID) = (search.trimmingCharacters(in: .whitespaces), category, setup.projectID)
        // The category is untrusted text from a marketplace, so it must not become part of a file name.
        let narrowing = category.isEmpty ? words : "\(category)\n\(words)"
        let (name, empty) = ("offers-\(setup.projectChoice)", EmptyNote.pluginOffers(hasMarketplaces: true))
        let chosen = category.isEmpty ? nil : category
        let source = Listing<Plugin>.Source(name: name, search: narrowing, empty: empty) { client, page, _ in
            try await client.searchPlugins(words, category: chosen, projectId: projectID, page: page).findings
        }
        await list.run(source)
    }

    public func install(_ plugin: Plugin) async {
        let (scope, projectID) = (canChooseScope ? scope : .user, setup.projectID)
        await setup.change(plugin.id) {
            try await $0.installPlugin(plugin.name, from: plugin.marketplace, scope: scope, projectId: projectID)
        }
    }
}
