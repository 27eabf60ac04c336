import Foundation
import ILSShared

extension Plugin {
    public var sourceLabel: String { source.rawValue.capitalized }
    public var rowDetail: String {
        Wording.facts(marketplace, Wording.version(version), category, Wording.stars(stars))
    }
    public var actionLabel: String { isInstalled ? "Installed" : "Install" }
    public var updateLabel: String { Wording.version(availableVersion).map { "Update to \($0)" } ?? "Update" }
    public var deletionQuestion: String { "Uninstall \(name)? Its data is kept, and you can undo this in the history." }
}

extension Marketplace {
    public var rowDetail: String {
        Wording.facts(repo, Wording.count(plugins.count, "plugin"), Wording.updated(lastUpdated))
    }

    public var deletionQuestion: String {
        "Remove \(name)? Its plugins are uninstalled too. Their data is kept, and you can undo this in the history."
    }
}

extension [Marketplace] {
    /// Whether to offer `Marketplace.officialRepository`.
    public var lacksOfficial: Bool { !contains(where: \.isOfficial) }

    /// The first choice has an empty id and means all categories.
    public var categoryChoices: [Choice] {
        let categories = Set(flatMap(\.categories).map { $0.lowercased() }).sorted()
        return [Choice(id: "", label: "All")] + categories.map { Choice(id: $0, label: Wording.category($0)) }
    }
}

extension Wording {
    private static let spellings = [
        "devops": "DevOps", "ai": "AI", "api": "API", "lsp": "LSP", "mcp": "MCP", "ui": "UI",
    ]

    package static func category(_ name: String) -> String { spellings[name] ?? name.capitalized }
}
