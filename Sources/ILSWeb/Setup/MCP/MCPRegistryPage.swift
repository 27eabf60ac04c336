import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// Search in the official MCP registry.
struct MCPRegistryPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let mcpRegistry: MCPRegistry

    func show(_ call: Call) async throws -> HTTPResponse {
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { try await search(call.text("q"), in: selection, into: &$0) }
        return try await SetupFrame("Add MCP server", in: .mcp, back: selection.link("/mcp"), overviews: overviews).page
        {
            selection.tabs("Way to add", MCPFormPage.tabs)
            Component.searchForm("Search the registry", text: call.text("q"), pause: SkillListing.searchDelay)
            results.html
        }
    }

    /// The earlier pages come from the cache.
    private func search(_ text: String?, in selection: ScopeSelection, into results: inout Results) async throws {
        var cursor: String?
        for page in 1...results.pages {
            let found = try await mcpRegistry.search(text, cursor: cursor)
            if page == 1, found.items.isEmpty, !found.hasMore { results.add(.mcpRegistry) }
            for listing in found.items {
                let choice = RegistryChoice(text: text, cursor: cursor, listing: listing.name)
                results.add("listing \(listing.name)", row(listing, choice, in: selection))
            }
            guard let next = found.nextCursor else { return }
            cursor = next
        }
        results.offerMore(if: true)
    }

    private func row(_ listing: MCPListing, _ choice: RegistryChoice, in selection: ScopeSelection) -> HTML {
        Component.item(listing.name) {
            Tag.small { listing.version ?? "" }
        } details: {
            Component.blurb(listing.description)
            if listing.options.isEmpty { Tag.small { Phrase.unusableListing } }
            Tag.div(.class("button-row")) {
                for (index, option) in listing.options.enumerated() {
                    Tag.a(.class("button"), .href(choice.choosing(index).link(in: selection))) {
                        "Add by \(option.label)"
                    }
                }
            }
        }
    }
}
