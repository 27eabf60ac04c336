import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Search for skills on GitHub.
@MainActor @Observable
public final class SkillSearchModel {
    public var text: String
    public let list: Listing<SkillListing>

    private let setup: SetupActions

    public init(text: String = "", in workspace: Workspace) {
        self.text = text
        list = Listing(in: workspace)
        setup = workspace.setup
    }

    /// If the text names a repository, the screen that previews it. GitHub's search does not find every repository.
    public var repositoryScreen: SetupScreen? {
        let repository = text.trimmingCharacters(in: .whitespaces)
        return MarketplaceForm.kind(of: repository) == "github" ? .skillPreview(repository: repository, path: "") : nil
    }

    /// Must start again when the text changes. The server keeps GitHub's answers, so refreshing uses up no quota.
    public func run() async {
        let words = text.trimmingCharacters(in: .whitespaces)
        guard !words.isEmpty else { return list.clear(saying: .gitHubPrompt) }
        setup.followJobs()
        await list.run(
            .init(name: "github", search: words, empty: .gitHubSkills) { client, page, _ in
                try await client.searchSkills(words, page: page)
            })
    }
}
