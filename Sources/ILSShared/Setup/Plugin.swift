import Foundation

/// A plugin that is installed, or that a marketplace offers.
public struct Plugin: Codable, Hashable, Identifiable, Sendable {
    /// Whether a plugin comes from Anthropic's official marketplace or from another one.
    public struct Source: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let official = Self(rawValue: "official")
        public static let community = Self(rawValue: "community")
    }

    /// As `name@marketplace`.
    public var id: String
    public var name: String
    public var marketplace: String
    public var description: String?
    /// The installed version or, if the plugin is not installed, the marketplace's version.
    public var version: String?
    /// The marketplace's version, if it differs from the installed one.
    public var availableVersion: String?
    public var category: String?
    /// The GitHub stars of the marketplace's repository, for a plugin that is stored in that repository.
    public var stars: Int?
    public var source = Source.community
    public var isInstalled = false
    public var isEnabled = false
    /// The scope in which it is installed, or nil if it is not installed.
    public var scope: ConfigScope?

    package init(name: String, marketplace: String) {
        id = "\(name)@\(marketplace)"
        self.name = name
        self.marketplace = marketplace
    }
}

/// A catalogue of plugins that Claude Code knows.
public struct Marketplace: Codable, Hashable, Sendable {
    /// Anthropic's own.
    package static let officialRepository = "anthropics/claude-plugins-official"

    public var name: String
    /// Such as `github`, `git` or `directory`.
    public var source: String
    /// Its repository, address or folder.
    public var repo: String
    public var description: String?
    public var isOfficial = false
    public var lastUpdated: Date?
    public var categories: [String] = []
    public var plugins: [Plugin] = []
    /// Why its plugins cannot be listed.
    public var error: String?

    package init(name: String, source: String, repo: String) {
        self.name = name
        self.source = source
        self.repo = repo
    }
}

package struct NewMarketplace: Codable, Sendable {
    /// If nil, it is inferred from `repo`.
    package var source: String?
    package var repo: String

    package init(repo: String) { self.repo = repo }
}

package struct PluginRequest: Codable, Sendable {
    package var pluginName: String
    package var marketplace: String
    package var scope: ConfigScope?
    package var projectId: String?

    package init(pluginName: String, marketplace: String, scope: ConfigScope?, projectId: String?) {
        self.pluginName = pluginName
        self.marketplace = marketplace
        self.scope = scope
        self.projectId = projectId
    }
}
