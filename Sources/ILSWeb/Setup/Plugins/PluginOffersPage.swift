import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The plugins that the marketplaces offer.
struct PluginOffersPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let plugins: PluginService
    let marketplaces: MarketplaceService

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("Plugins", in: .plugins, overviews: overviews)
        let selection = try await ScopeSelection(of: call, projects: projects)
        // If this fails, so does the search below, which says why.
        let markets = (try? await marketplaces.list()) ?? []
        let results = try await Results(for: call) { results in
            let found = try await plugins.search(
                call.text("q"), category: call.text("category"), projectID: call.projectID)
            if found.isEmpty { results.add(.pluginOffers(hasMarketplaces: !markets.isEmpty)) }
            for plugin in found.prefix(results.window.limit) {
                results.add("market \(plugin.marketplace)", Component.sectionTitle(plugin.marketplace))
                results.add(plugin.id, row(plugin, in: selection))
            }
            results.offerMore(if: found.count > results.window.limit)
        }
        return frame.page {
            selection.tabs("Plugins", PluginListPage.tabs)
            if !markets.isEmpty {
                selection.projectPicker()
                searchForm(call, categories: markets.categoryChoices)
            }
            results.html
            MarketplacesPage.addForms(offersOfficial: markets.lacksOfficial)
        }
    }

    func install(_ call: Call) async throws -> Outcome {
        _ = try await plugins.install(
            PluginRequest(
                pluginName: call.subject, marketplace: call.text("marketplace") ?? "", scope: call.scope,
                projectId: call.projectID))
        return .refresh
    }

    private func searchForm(_ call: Call, categories: [Choice]) -> HTML {
        Component.searchForm("Search plugins…", text: call.text("q")) {
            if categories.count > 1 {
                Component.segments(
                    "Category", name: "category", categories, chosen: call.text("category") ?? "", style: "categories")
            }
        }
    }

    private func row(_ plugin: Plugin, in selection: ScopeSelection) -> HTML {
        Component.item(plugin.name) {
            if plugin.isInstalled {
                Component.badge(plugin.actionLabel)
            } else {
                installControls(for: plugin, project: selection.project)
            }
        } details: {
            Component.blurb(plugin.description)
            Tag.div(.class("item-facts")) {
                Component.badge(plugin.sourceLabel, tone: plugin.source == .official ? .active : .quiet)
                Tag.small { plugin.rowDetail }
            }
        }
    }

    private func installControls(for plugin: Plugin, project: Project?) -> HTML {
        let link = { (scope: ConfigScope) in
            address(
                "/plugins/browse",
                [
                    "name": plugin.name, "marketplace": plugin.marketplace, "scope": scope.rawValue,
                    "projectId": project?.id,
                ])
        }
        return HTML {
            Component.action(plugin.actionLabel, link(.user), name: "Install \(plugin.name)", style: "primary")
            if let project {
                Component.menu("Other places for \(plugin.name)") {
                    Component.action("For everyone in \(project.name)", link(.project))
                    Component.action("For me in \(project.name)", link(.local))
                }
            }
        }
    }
}
