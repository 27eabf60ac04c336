import Foundation

/// A search result for a skill on GitHub.
public struct SkillListing: Codable, Hashable, Sendable {
    /// As `owner/name`.
    public var repository: String
    public var name: String
    /// The repository's description.
    public var description: String?
    /// The repository's stars, or nil if GitHub did not report them.
    public var stars: Int?
    public var lastUpdated: Date?
    /// The path of SKILL.md. Empty if only the repository is known; a preview then lists its skills.
    public var skillPath: String
    public var isInstalled = false

    package init(repository: String, name: String, skillPath: String) {
        self.repository = repository
        self.name = name
        self.skillPath = skillPath
    }
}

/// Which skill to fetch, and where to put it.
public struct SkillInstallation: Codable, Equatable, Sendable {
    /// `owner/name`, or the repository's address on GitHub.
    public var repository: String
    /// The skill's folder or its SKILL.md. Needed if the repository has several.
    public var skillPath: String?
    /// `user` or `project`.
    public var scope: ConfigScope?
    public var projectId: String?
    /// Whether to replace a skill of the same name. The replacement can be undone.
    public var overwrite: Bool?
    /// The `SkillPreview.commit` that the user reviewed. The installation fails if the repository has changed since.
    public var commit: String?

    public init(repository: String, skillPath: String? = nil) {
        self.repository = repository
        self.skillPath = skillPath
    }
}

/// What installing a skill would add.
public struct SkillPreview: Codable, Equatable, Sendable {
    /// The skill with its content, and with the path at which it would be installed.
    public var skill: Skill
    /// The skill's path in the repository.
    public var skillPath: String
    /// The commit that was fetched. Pass it as `SkillInstallation.commit` to install exactly this version.
    public var commit: String
    /// The files that the skill contains.
    public var files: [String] = []
    /// Every skill in the repository.
    public var skillPaths: [String] = []
    /// Whether a skill of this name is there already.
    public var replacesExisting = false

    package init(skill: Skill, skillPath: String, commit: String) {
        self.skill = skill
        self.skillPath = skillPath
        self.commit = commit
    }
}

/// Whether the server has a GitHub token. The token itself is never sent back.
public struct GitHubAccess: Codable, Equatable, Sendable {
    public var hasToken: Bool
    /// Whether the token is the server's `GITHUB_TOKEN` environment variable, which is used while none is saved.
    public var isFromEnvironment: Bool

    package init(hasToken: Bool, isFromEnvironment: Bool) {
        self.hasToken = hasToken
        self.isFromEnvironment = isFromEnvironment
    }
}

package struct GitHubToken: Codable, Sendable {
    package var token: String
    package init(_ token: String) { self.token = token }
}
