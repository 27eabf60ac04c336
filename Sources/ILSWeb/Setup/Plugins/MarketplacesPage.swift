import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// The marketplaces that Claude Code knows.
struct MarketplacesPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let marketplaces: MarketplaceService

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("Plugins", in: .plugins, overviews: overviews)
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            let all = try await marketplaces.list()
            if all.isEmpty { results.add(.pluginOffers(hasMarketplaces: false)) }
            for market in all { results.add("market \(market.name)", row(market)) }
            results.add("add", Self.addForms(offersOfficial: all.lacksOfficial))
        }
        return frame.page {
            selection.tabs("Plugins", PluginListPage.tabs)
            results.html
        }
    }

    /// Reloads, since the new plugins bring new categories.
    func add(_ call: Call) async throws -> Outcome {
        var form = MarketplaceForm()
        form.text = call.text("repo") ?? call.posted("repo")
        guard form.isValid else { throw APIError(.validation, MarketplaceForm.rule) }
        _ = try await marketplaces.add(NewMarketplace(repo: form.repo))
        return .reload
    }

    func update(_ call: Call) async throws -> Outcome {
        _ = try await marketplaces.update(call.subject)
        return .refresh
    }

    func remove(_ call: Call) async throws -> Outcome {
        try await marketplaces.remove(call.subject)
        return .refresh
    }

    static func addForms(offersOfficial: Bool) -> HTML {
        Tag.div(.class("stack")) {
            Component.sectionTitle(Phrase.addMarketplace)
            Tag.form(.class("inline-form"), .post, .action("/plugins/marketplaces"), .data("acts")) {
                Tag.input(
                    .name("repo"), .aria("label", "Repository"), .placeholder("owner/repo"), .class("mono"), .verbatim,
                    .flag("required"))
                Tag.button(.class("button")) { "Add" }
            }
            if offersOfficial {
                let link = address("/plugins/marketplaces", ["repo": Marketplace.officialRepository])
                Tag.div(.class("button-row")) { Component.action(Phrase.officialMarketplace, link) }
            }
        }
    }

    private func row(_ market: Marketplace) -> HTML {
        let link = { (action: String) in address("/plugins/marketplaces/\(action)", ["name": market.name]) }
        return Component.item(market.name) {
            Component.action("Update", link("update"), name: "Update \(market.name)")
            Component.menu("Actions for \(market.name)") {
                Component.action("Remove", link("remove"), style: "danger", confirmation: market.deletionQuestion)
            }
        } details: {
            Component.blurb(market.description)
            Component.caution(market.error, tone: .error)
            Tag.small { market.rowDetail }
        }
    }
}
