import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Shows what has changed in a session's files, and remembers what the user has looked at.
///
/// A `ChangeQuery.messageId` must be a turn's prompt or its last reply. With `start`, it is the session's first prompt.
package struct ReviewService: Sendable {
    /// A comparison, and the turn that it is of, if any.
    struct Subject {
        let comparison: (any Comparison)?
        var turn: RecordedTurn?
        var base: String?
        var notes: [String] = []
    }

    let snapshots: Snapshots
    let turns: TurnStore
    let reviews: ReviewStore
    let git: GitService

    private static let fileLimit = 2000
    private static let pictureLimit = 20 << 20

    package func changes(in session: Session, _ query: ChangeQuery) async throws -> SessionChanges {
        let subject = try await subject(of: query, in: session)
        var changes = SessionChanges(since: query.since, folder: subject.comparison?.folder ?? session.projectPath)
        (changes.messageId, changes.base, changes.notes) = (subject.turn?.messageID, subject.base, subject.notes)
        guard let comparison = subject.comparison else { return changes }
        let (files, review) = try await (comparison.files(), reviews.review(of: session.id))
        changes.files = files.prefix(Self.fileLimit).map { listed in
            var file = listed
            file.isViewed = review.viewed[file.path]?.contains(file.version ?? "") == true ? true : nil
            return file
        }
        changes.total = files.count
        changes.insertions = files.compactMap(\.insertions).reduce(0, +)
        changes.deletions = files.compactMap(\.deletions).reduce(0, +)
        if let pair = comparison as? SnapshotComparison {
            changes.revision = pair.revision
            let unseenStart = try await unseenStart(in: session, folder: pair.folder)
            let showsAll = query.since != .turn || unseenStart?.tree == pair.old.snapshot.tree
            changes.seenMark = showsAll ? pair.revision : nil
        } else if let repository = (comparison as? CommitComparison)?.repository {
            (changes.revision, changes.branch) = try await (repository.revision(of: files), repository.branch())
        }
        return changes
    }

    /// `context` is the number of unchanged lines around each change.
    package func diff(of path: String, in session: Session, _ query: ChangeQuery, context: Int?, revealing: Bool)
        async throws -> GitDiff
    {
        let comparison = try await comparison(of: query, in: session)
        return try await Patch.diff(
            of: comparison.file(at: path), in: comparison, context: context ?? Patch.usualContext, revealing: revealing)
    }

    /// One version of a changed picture.
    package func picture(at path: String, old: Bool, in session: Session, _ query: ChangeQuery) async throws -> (
        mediaType: String, bytes: [UInt8]
    ) {
        let comparison = try await comparison(of: query, in: session)
        let file = try await comparison.file(at: path)
        guard try await comparison.size(of: file) <= Self.pictureLimit else {
            throw APIError(.tooLarge, "This picture is over 20 MB.")
        }
        let wanted = old ? file.oldPath ?? path : path
        let bytes = try await snapshots.data.withScratchPath { scratch in
            try await comparison.export([wanted], old: old, to: scratch)
            return try await offload {
                Files.Entry("\(scratch)/\(wanted)")?.kind == .file ? try Files.bytes(of: "\(scratch)/\(wanted)") : []
            }
        }
        guard let type = Picture.mediaType(of: bytes) else {
            throw APIError(.notFound, "This version of the file is not a PNG, JPEG, GIF or WebP picture.")
        }
        return (type, bytes)
    }

    package func markSeen(_ mark: String, in session: Session) async throws {
        let pair = try await snapshots.comparison(revision: mark)
        try await reviews.update(session.id) { $0.seen[pair.folder] = pair.new.snapshot }
    }

    package func markViewed(_ request: ViewedRequest, in session: Session) async throws {
        guard request.path.utf8.count <= 4096, request.version?.utf8.count ?? 0 <= 100 else {
            throw APIError(.validation, "The path and the version must be those of a changed file.")
        }
        try await reviews.update(session.id) { review in
            // A file has another version in each scope.
            let earlier = review.viewed[request.path]?.suffix(ChangeScope.known.count) ?? []
            if review.viewed.count >= 5 * Self.fileLimit { review.viewed = [:] }
            review.viewed[request.path] = request.version.map { earlier + [$0] }
        }
    }

    /// Whether this message is the prompt or the last reply of a recorded turn.
    package func hasTurn(at messageID: String) async throws -> Bool {
        try await !turns.all(withPromptOrReply: messageID).isEmpty
    }

    func comparison(of query: ChangeQuery, in session: Session) async throws -> any Comparison {
        let subject = try await subject(of: query, in: session)
        guard let comparison = subject.comparison else {
            throw APIError(.notFound, subject.notes.first ?? "This session has not changed any file.")
        }
        return comparison
    }

    func subject(of query: ChangeQuery, in session: Session) async throws -> Subject {
        guard ChangeScope.known.contains(query.since) else {
            throw APIError(.validation, "The since parameter must be turn, seen, start, commit or base.")
        }
        switch query.since {
        case .commit:
            return Subject(
                comparison: try await CommitComparison(withHeadOf: git.settledRepository(around: session.projectPath)))
        case .base:
            let repository = try await git.repository(around: session.projectPath)
            let (name, start) = try await repository.branchPoint()
            return Subject(comparison: CommitComparison(with: start, of: repository), base: name)
        case .turn:
            return try await turnSubject(of: query, in: session)
        default:
            if let revision = query.revision {
                return Subject(comparison: try await snapshots.comparison(revision: revision))
            }
            let now = try await snapshots.require(of: session.projectPath)
            // A fork has its parent's first turn, and a first turn that was tried again has an earlier one.
            let opening = try await turns.all(withPromptOrReply: query.messageId ?? "").first {
                $0.folder == now.folder && $0.before != nil
            }
            let first = try await [opening, firstTurn(of: session, folder: now.folder)].compactMap(\.self).min {
                $0.startedAt < $1.startedAt
            }
            let old = query.since == .seen ? try await unseenStart(in: session, folder: now.folder) : first?.before
            let isWhole = query.messageId == nil || opening != nil || (first != nil && first?.messageID == nil)
            let notes =
                (isWhole ? [] : ["This leaves out earlier turns that have no snapshot of this folder."])
                + (first?.wasOvertaken == true && first?.before == old ? first?.gaps ?? [] : [])
            guard let old, old.store == now.snapshot.store else { return Subject(comparison: nil, notes: notes) }
            return Subject(comparison: try await snapshots.compare(old, now.snapshot), notes: notes)
        }
    }

    private func turnSubject(of query: ChangeQuery, in session: Session) async throws -> Subject {
        var candidates = try await turns.all(inSession: session.id)
        if let id = query.messageId {
            candidates = try await turns.all(withPromptOrReply: id)
            if let exact = candidates.last(where: { $0.replyID == id }) { candidates = [exact] }
            guard !candidates.isEmpty else {
                return Subject(comparison: nil, notes: ["This turn has no snapshots. They are kept for 30 days."])
            }
        }
        guard let turn = candidates.last(where: { $0.endedAt == nil || $0.mayHaveChangedFiles }) ?? candidates.last
        else {
            return Subject(comparison: nil)
        }
        var subject = Subject(comparison: nil, turn: turn, notes: turn.gaps + turn.doubts)
        if turn.endedAt == nil { subject.notes.append("This turn is still running.") }
        for part in try await turns.all(withPromptOrReply: turn.messageID ?? "")
        where part.folder != turn.folder && part.mayHaveChangedFiles {
            subject.notes.append("This turn also changed files in \(part.folder). The line under that step opens them.")
        }
        guard let before = turn.before, turn.after != nil || turn.endedAt == nil else { return subject }
        let comparison =
            if let revision = query.revision {
                try await snapshots.comparison(revision: revision)
            } else if let after = turn.after {
                try await snapshots.compare(before, after)
            } else {
                try await snapshots.compare(before, snapshots.require(of: turn.folder).snapshot)
            }
        return Subject(comparison: comparison, turn: turn, notes: subject.notes)
    }

    private func firstTurn(of session: Session, folder: String) async throws -> RecordedTurn? {
        try await turns.all(inSession: session.id).first { $0.folder == folder && $0.before != nil }
    }

    private func unseenStart(in session: Session, folder: String) async throws -> Snapshot? {
        if let seen = try await reviews.review(of: session.id).seen[folder],
            (try? await snapshots.store(named: seen.store).load(commit: seen.commit)) != nil
        {
            return seen
        }
        return try await firstTurn(of: session, folder: folder)?.before
    }
}
