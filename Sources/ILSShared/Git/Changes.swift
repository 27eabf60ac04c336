/// What a review compares the session's files with.
public struct ChangeScope: OpenName {
    public let rawValue: String
    public init(rawValue: String) { self.rawValue = rawValue }

    /// The files before and after one turn.
    public static let turn = Self(rawValue: "turn")
    /// The files as they were when the user last reviewed them.
    public static let seen = Self(rawValue: "seen")
    /// The files before the session's first turn.
    public static let start = Self(rawValue: "start")
    /// The last commit.
    public static let commit = Self(rawValue: "commit")
    /// The commit at which the branch left its base branch.
    public static let base = Self(rawValue: "base")

    public static let known: [Self] = [.turn, .seen, .start, .commit, .base]
}

/// Names the two states of a session's files that a review compares.
public struct ChangeQuery: Codable, Hashable, Sendable {
    public var since: ChangeScope
    /// With `turn`, any message of the turn. Nil means the latest turn that changed files.
    public var messageId: String?
    /// A `SessionChanges.revision`. With it, a comparison of snapshots stays the same while the files change.
    public var revision: String?

    public init(since: ChangeScope, messageId: String? = nil, revision: String? = nil) {
        self.since = since
        self.messageId = messageId
        self.revision = revision
    }
}

/// The files that differ in one comparison.
public struct SessionChanges: Codable, Equatable, Sendable {
    public var since: ChangeScope
    /// With `turn`, the prompt that began it.
    public var messageId: String?
    /// The folder to which the files' paths are relative.
    public var folder: String
    public var files: [GitFile] = []
    /// The number of changed files, of which `files` has the first 2,000.
    public var total = 0
    public var insertions = 0
    public var deletions = 0
    /// Identifies what is compared. With `commit`, a commit that is given it fails if the files have changed since.
    public var revision = ""
    /// With `commit` and `base`, the present branch.
    public var branch: String?
    /// With `base`, the base branch.
    public var base: String?
    /// Sentences on what the comparison cannot show.
    public var notes: [String] = []
    /// Present if this shows all that the user has not seen. Pass it to `ILSClient.markSeen` once they have looked.
    public var seenMark: String?

    package init(since: ChangeScope, folder: String) {
        self.since = since
        self.folder = folder
    }

    /// For the diffs of these files, and for undoing them.
    public var query: ChangeQuery { ChangeQuery(since: since, messageId: messageId, revision: revision) }
}

/// How much a turn changed, by whatever means.
public struct TurnChanges: Codable, Hashable, Sendable {
    public var files = 0
    public var insertions = 0
    public var deletions = 0
    /// What the snapshots left out, or why there are none.
    public var note: String?

    package init() {}
}

/// A remark on some lines of a diff. Comments wait on the server until they are sent to Claude together.
public struct ReviewComment: Codable, Hashable, Identifiable, Sendable {
    /// A UUID of the client's choosing. Saving it again replaces the comment.
    public var id: String
    public var path: String
    /// The first and the last line, in the new file unless `isRemoved`.
    public var line: Int
    public var endLine: Int?
    /// True if all of the lines were removed, so that their numbers are those of the old file.
    public var isRemoved: Bool?
    /// The lines as the user saw them.
    public var quote: String
    public var text: String

    public init(id: String, path: String, line: Int, quote: String, text: String) {
        self.id = id
        self.path = path
        self.line = line
        self.quote = quote
        self.text = text
    }
}

package struct SeenRequest: Codable, Sendable {
    package var seenMark: String

    package init(seenMark: String) { self.seenMark = seenMark }
}

package struct ViewedRequest: Codable, Sendable {
    package var path: String
    /// The `GitFile.version` that was viewed, or nil to take the mark away.
    package var version: String?

    package init(path: String, version: String?) { (self.path, self.version) = (path, version) }
}
