import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSSetup
import ILSShared

/// Search for skills on GitHub.
struct SkillDiscoveryPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let skillSearch: SkillSearch
    let skillInstaller: SkillInstaller

    func show(_ call: Call) async throws -> HTTPResponse {
        let frame = try await SetupFrame("Skills", in: .skills, overviews: overviews)
        let selection = try await ScopeSelection(of: call, projects: projects)
        let results = try await Results(for: call) { results in
            guard let text = call.text("q"), !text.allSatisfy(\.isWhitespace) else { return results.add(.gitHubPrompt) }
            if MarketplaceForm.kind(of: text) == "github" {
                let link = SkillPreviewPage.link(to: SkillInstallation(repository: text))
                results.add("repository", Tag.a(.class("button"), .href(link)) { Phrase.lookInRepository })
            }
            try await search(text, into: &results)
        }
        return frame.page {
            selection.tabs("Skills", SkillListPage.tabs)
            Component.searchForm(Phrase.searchGitHub, text: call.text("q"), pause: SkillListing.searchDelay)
            results.html
        }
    }

    /// One tap is enough, unless there is something to decide: which of several skills, or whether to replace one.
    func install(_ call: Call) async throws -> Outcome {
        let wanted = call.skillInstallation
        do {
            _ = try await skillInstaller.install(wanted)
            return .refresh
        } catch let problem as APIError
            where problem.code == .conflict || (problem.code == .validation && wanted.skillPath == nil)
        {
            return .go(to: SkillPreviewPage.link(to: wanted))
        }
    }

    /// The earlier pages come from the cache.
    private func search(_ text: String, into results: inout Results) async throws {
        for page in 1...results.pages {
            let found = try await skillSearch.search(text, page: page)
            if let notice = found.notice {
                let link = Tag.a(.class("button"), .href("/settings#github")) { "Set token" }
                results.add("notice", Component.banner(notice, tone: .neutral) { link })
            }
            if found.total == 0 { return results.add(.gitHubSkills) }
            results.add("title", Component.sectionTitle(Phrase.gitHubFinds))
            for listing in found.items { results.add(listing.key, row(listing)) }
            guard found.hasMore else { return }
        }
        results.offerMore(if: true)
    }

    private func row(_ listing: SkillListing) -> HTML {
        Component.item(listing.name, link: SkillPreviewPage.link(to: listing.installation)) {
            if listing.isInstalled {
                Component.badge(listing.actionLabel)
            } else {
                Component.action(
                    listing.actionLabel, listing.installation.link("/skills/discover"), name: "Install \(listing.name)",
                    style: "primary")
            }
        } details: {
            Component.blurb(listing.description)
            Tag.small { listing.rowDetail }
        }
    }
}
