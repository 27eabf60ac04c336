import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// A turn with the snapshots around it. A turn that moves to another folder is recorded as two.
package struct RecordedTurn: Codable, Sendable {
    package var id = Identifier.make()
    package let sessionID: String
    /// The prompt that began it, and its last reply.
    package var messageID: String?
    package var replyID: String?
    var folder: String
    package let startedAt: Date
    package internal(set) var endedAt: Date?
    var before: Snapshot?
    var after: Snapshot?
    var headBefore: String?
    var headAfter: String?
    /// Why it has no snapshots.
    var problem: String?
    /// A tool may have run before `before` was complete, so that snapshot is never restored.
    var wasOvertaken = false
    /// No server saw it end, so `after` may include later edits.
    var endedUnseen = false
    /// Another session had a turn in the same folder at the same time.
    var wasShared = false
    /// Files that changed, and that the snapshots left out.
    var leftOut: [String] = []
    /// Nil if there is nothing to say under its reply.
    package internal(set) var changes: TurnChanges?

    /// Whether it changed files, or may have.
    package var mayHaveChangedFiles: Bool { changes != nil }
    var canBeUndone: Bool { before != nil && after != nil && !wasOvertaken }
    var movedBranch: Bool { after != nil && headBefore != headAfter }

    /// What its snapshots lack.
    var gaps: [String] {
        let names =
            leftOut.prefix(3).map(Wording.revealed).joined(separator: ", ") + (leftOut.count > 3 ? " and more" : "")
        return [
            problem,
            wasOvertaken
                ? "A tool ran before the snapshot was ready, so some of this turn’s changes may be missing." : nil,
            leftOut.isEmpty ? nil : "Not in the snapshot, being over 64 MB or unreadable: \(names).",
        ].compactMap(\.self)
    }

    /// Why its snapshots may hold more than it did.
    var doubts: [String] {
        [
            endedUnseen ? "ILS was not running when this turn ended, so later edits may be included." : nil,
            wasShared ? "Another session worked in this folder at the same time, and its changes are included." : nil,
        ].compactMap(\.self)
    }
}
