import Foundation
import ILSShared

/// Reviewing a session's changes, and undoing them. These need a trusted folder.
extension ILSClient {
    /// Lists the files that differ in a comparison.
    public func changes(_ query: ChangeQuery, in sessionId: String) async throws -> SessionChanges {
        try await patient.call(Routes.changes, id: sessionId, query: query.fields)
    }

    /// Returns the diff of one of those files, with `context` unchanged lines around each change.
    public func diff(
        of path: String, _ query: ChangeQuery, in sessionId: String, context: Int? = nil, reveal: Bool = false
    )
        async throws -> GitDiff
    {
        let more: Query = ["path": path, "context": context, "reveal": reveal ? true : nil]
        return try await call(Routes.changeDiff, id: sessionId, query: query.fields.merging(more) { $1 })
    }

    /// Returns the old or the new version of a changed picture.
    public func picture(at path: String, old: Bool, _ query: ChangeQuery, in sessionId: String) async throws -> Data {
        let fields = query.fields.merging(["path": path, "old": old]) { $1 }
        return try await download(request(Routes.changePicture, id: sessionId, query: fields))
    }

    /// Notes that the user has looked at the changes that had this `SessionChanges.seenMark`. Retried.
    public func markSeen(_ seenMark: String, in sessionId: String) async throws {
        _ = try await call(Routes.markSeen, id: sessionId, body: SeenRequest(seenMark: seenMark), isSafeToRepeat: true)
    }

    /// Marks a file as viewed until it changes again, or takes the mark away. Retried.
    public func setViewed(_ isViewed: Bool, file: GitFile, in sessionId: String) async throws {
        let request = ViewedRequest(path: file.path, version: isViewed ? file.version : nil)
        _ = try await call(Routes.markViewed, id: sessionId, body: request, isSafeToRepeat: true)
    }

    /// Lists the comments that have not been sent yet.
    public func comments(in sessionId: String) async throws -> [ReviewComment] {
        try await call(Routes.comments, id: sessionId).items
    }

    /// Adds a comment, or replaces the one with its id. Retried.
    public func save(_ comment: ReviewComment, in sessionId: String) async throws {
        _ = try await call(Routes.saveComment, id: sessionId, body: comment, isSafeToRepeat: true)
    }

    /// Deletes a comment. Retried.
    public func deleteComment(_ id: String, in sessionId: String) async throws {
        _ = try await call(Routes.deleteComment, id: sessionId, query: ["commentId": id], isSafeToRepeat: true)
    }

    /// Sends all comments to Claude as one message, and removes them.
    @discardableResult
    public func sendComments(in sessionId: String) async throws -> Receipt {
        try await call(Routes.sendComments, id: sessionId)
    }

    /// Returns what `rewind` would change, without changing any file. The request's `paths` are not used.
    public func previewRewind(_ request: RewindRequest, in sessionId: String) async throws -> Rewind {
        try await patient.call(Routes.previewRewind, id: sessionId, query: request.fields)
    }

    /// Puts files back: those of one turn or of all turns since a message, or one file or hunk.
    @discardableResult
    public func rewind(_ request: RewindRequest, in sessionId: String) async throws -> Rewind {
        try await patient.call(Routes.rewind, id: sessionId, body: request)
    }

    /// Lists the rewinds that can be undone, newest first.
    public func pastRewinds(in sessionId: String) async throws -> [PastRewind] {
        try await call(Routes.pastRewinds, id: sessionId).items
    }

    /// Returns what `undoRewind` would change, without changing any file.
    public func previewUndoRewind(_ undoId: String? = nil, in sessionId: String) async throws -> Rewind {
        try await call(Routes.previewRewindUndo, id: sessionId, query: ["undoId": undoId])
    }

    /// Brings back what a rewind overwrote, by default the latest one. `paths` are as in a `RewindRequest`.
    @discardableResult
    public func undoRewind(_ undoId: String? = nil, paths: [String]? = nil, in sessionId: String) async throws -> Rewind
    {
        try await patient.call(Routes.undoRewind, id: sessionId, body: RewindUndoRequest(undoId: undoId, paths: paths))
    }
}
