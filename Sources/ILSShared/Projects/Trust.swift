/// A folder in which ILS may start Claude Code and git. Its id is that of the project at the same path.
public struct TrustedFolder: Codable, Hashable, Identifiable, Sendable {
    /// Which folders the trust covers.
    public struct Extent: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        /// A git repository, with its subfolders and worktrees.
        public static let repository = Self(rawValue: "repository")
        /// A folder with its subfolders, apart from git repositories among them.
        public static let subfolders = Self(rawValue: "subfolders")
        /// The folder alone, as for the home folder.
        public static let folder = Self(rawValue: "folder")
    }

    public var id: String
    public var path: String
    public var extent: Extent

    package init(id: String, path: String, extent: Extent) {
        self.id = id
        self.path = path
        self.extent = extent
    }
}

/// What a user should know before trusting a folder.
public struct TrustQuestion: Codable, Hashable, Sendable {
    /// The folder that would be trusted. For a folder inside a repository, that is the top of the repository.
    public var path: String
    public var extent: TrustedFolder.Extent
    /// What the folder's files would run or allow without asking, one line each.
    public var runs: [String]

    package init(path: String, extent: TrustedFolder.Extent, runs: [String]) {
        self.path = path
        self.extent = extent
        self.runs = runs
    }
}

package struct TrustRequest: Codable, Sendable {
    package var path: String

    package init(path: String) { self.path = path }
}
