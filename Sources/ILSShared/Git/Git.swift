/// The uncommitted changes in a project's repository, staged or not.
public struct GitStatus: Codable, Equatable, Sendable {
    /// Absent on a detached HEAD.
    public var branch: String?
    public var files: [GitFile]
    /// The number of changed files, of which `files` has the first 2,000.
    public var total: Int
    /// Pass it to `ILSClient.gitCommit`, which then fails with `CONFLICT` if the files have changed since.
    public var revision: String

    package init(branch: String?, files: [GitFile], total: Int, revision: String) {
        self.revision = revision
        self.branch = branch
        self.files = files
        self.total = total
    }
}

/// A changed file.
public struct GitFile: Codable, Hashable, Sendable {
    /// How a file differs from the last commit, or from whatever else it is compared with.
    public struct Status: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let modified = Self(rawValue: "modified")
        public static let added = Self(rawValue: "added")
        public static let untracked = Self(rawValue: "untracked")
        public static let deleted = Self(rawValue: "deleted")
        public static let renamed = Self(rawValue: "renamed")
        public static let conflicted = Self(rawValue: "conflicted")
    }

    /// The path relative to the root of the repository.
    public var path: String
    public var status: Status
    /// For a renamed file, where it was.
    public var oldPath: String?
    /// The number of lines added. Nil for a file that is binary or untracked.
    public var insertions: Int?
    /// The number of lines removed. Nil for a file that is binary or untracked.
    public var deletions: Int?
    /// True for a new file whose name says that it holds secrets, such as `.env`. The apps leave it out at first.
    public var mayHoldSecrets: Bool?
    /// In a session's changes, a fingerprint of this change, for marking it as viewed.
    public var version: String?
    /// True if the user has marked this version as viewed.
    public var isViewed: Bool?

    package init(path: String, status: Status) {
        self.path = path
        self.status = status
    }
}

/// How one file differs from the last commit, or from whatever else it is compared with.
public struct GitDiff: Codable, Equatable, Sendable {
    public var path: String
    /// The hunks of a unified diff, without its header.
    public var patch = ""
    public var isBinary = false
    /// Whether `patch` is cut short, or empty because the file is too large.
    public var isTruncated = false
    /// True if secrets in `patch` have been replaced by `***`.
    public var isMasked: Bool?
    /// If the file's permissions have changed, the old and the new ones, such as `644` and `755`.
    public var oldMode: String?
    public var newMode: String?

    package init(path: String) { self.path = path }
}

/// A commit that was made.
public struct GitCommit: Codable, Equatable, Sendable {
    public var hash: String

    package init(hash: String) { self.hash = hash }
}

package struct CommitRequest: Codable, Sendable {
    package var message: String
    /// All changed files if absent.
    package var paths: [String]?
    package var revision: String?

    package init(message: String, paths: [String]?, revision: String?) {
        self.revision = revision
        self.message = message
        self.paths = paths
    }
}
