import Foundation

/// The changes that putting files back would make, or has made.
public struct Rewind: Codable, Equatable, Sendable {
    /// The absolute paths of the affected files.
    public var files: [String]
    /// The number of lines added, over all files.
    public var insertions: Int
    /// The number of lines removed, over all files.
    public var deletions: Int
    /// The absolute paths of files that stay as they are, because they have changed since. Name them in `paths` to put
    /// them back all the same.
    public var skipped: [String]?
    /// Sentences on what is not put back, such as commits.
    public var notes: [String]?
    /// Once files have been put back, the id by which that can be undone.
    public var undoId: String?

    package init(files: [String], insertions: Int = 0, deletions: Int = 0) {
        self.files = files
        self.insertions = insertions
        self.deletions = deletions
    }
}

/// Which files to put back.
public struct RewindRequest: Codable, Hashable, Sendable {
    /// Without `since`, the files go back to before this message's turn, which undoes all later turns too.
    public var messageId: String?
    /// With it, only what this comparison shows is undone. `ChangeQuery` describes these two.
    public var since: ChangeScope?
    public var revision: String?
    /// Limits it to one file, which is still skipped if it has changed since.
    public var path: String?
    /// With `path`, limits it to one hunk. It is a `DiffHunk.id`.
    public var hunk: String?
    /// Exactly the files to put back, also if they have changed since. They are absolute, or as a review lists them.
    public var paths: [String]?

    public init(messageId: String) { self.messageId = messageId }

    public init(undoing query: ChangeQuery, path: String? = nil, hunk: String? = nil) {
        (messageId, since, revision) = (query.messageId, query.since, query.revision)
        (self.path, self.hunk) = (path, hunk)
    }
}

/// A rewind that can still be undone.
public struct PastRewind: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    /// The absolute paths of the files that it changed.
    public var files: [String]
    public var createdAt: Date

    package init(id: String, files: [String], createdAt: Date) {
        self.id = id
        self.files = files
        self.createdAt = createdAt
    }
}

package struct RewindUndoRequest: Codable, Sendable {
    /// The latest rewind if absent.
    package var undoId: String?
    package var paths: [String]?

    package init(undoId: String?, paths: [String]? = nil) { (self.undoId, self.paths) = (undoId, paths) }
}
