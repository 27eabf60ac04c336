import Foundation

/// A folder with a SKILL.md.
public struct Skill: Codable, Hashable, Identifiable, Sendable {
    /// Where a skill comes from.
    public struct Source: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        /// One of the user's own skills, available in every project.
        public static let local = Self(rawValue: "local")
        public static let project = Self(rawValue: "project")
        public static let plugin = Self(rawValue: "plugin")
        public static let github = Self(rawValue: "github")
    }

    /// Distinguishes skills with the same name. Calls accept it in place of the name.
    public var id: String
    /// The folder's name, by which Claude Code knows it. For a plugin's skill, `plugin:folder`.
    public var name: String
    /// The name in the front matter, if it differs from `name`.
    public var title: String?
    public var description: String?
    public var version: String?
    public var author: String?
    /// The GitHub repository that it was installed from, if any.
    public var repository: String?
    public var stars: Int?
    public var lastUpdated: Date?
    /// Whether the skill is enabled.
    public var isActive = true
    /// The path of the skill's folder.
    public var path: String
    public var source: Source
    /// What keeps it from working as it should, if anything.
    public var note: String?
    /// The whole text of SKILL.md. Nil in lists.
    public var rawContent: String?
    /// The Markdown after the front matter. Nil in lists.
    public var content: String?
    /// Identifies this version of SKILL.md, for `ILSClient.updateSkill`. Nil in lists.
    public var revision: String?

    package init(id: String, name: String, path: String, source: Source) {
        self.id = id
        self.name = name
        self.path = path
        self.source = source
    }
}

package struct NewSkill: Codable, Sendable {
    package var name: String
    package var description: String?
    package var content: String
    package var scope: ConfigScope?
    package var projectId: String?

    package init(name: String, description: String?, content: String, scope: ConfigScope?, projectId: String?) {
        self.name = name
        self.description = description
        self.content = content
        self.scope = scope
        self.projectId = projectId
    }
}

package struct SkillUpdate: Codable, Sendable {
    package var content: String
    package var revision: String?
    /// If true, `content` replaces the whole file. Otherwise content without front matter keeps the file's.
    package var isWholeFile: Bool?

    package init(content: String, revision: String?, isWholeFile: Bool) {
        self.content = content
        self.revision = revision
        self.isWholeFile = isWholeFile
    }
}
