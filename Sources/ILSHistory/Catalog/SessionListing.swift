import Foundation
import HostSystem
import ILSShared

/// What it takes to sort and filter a session. There are tens of thousands, so the whole `Session` is made only for
/// those on a page.
package final class SessionListing: Sendable {
    package let id: String
    package let path: String
    package let lastActiveAt: Date
    private let isLive: Bool
    private let transcript: IndexedFile?
    /// Zero or one record. Unlike an optional, an empty array reserves no space for it.
    private let stored: [SessionRecord]

    /// An external session that ILS has no record of. Nil for a transcript without a conversation.
    init?(_ transcript: IndexedFile, isLive: Bool) {
        guard transcript.counts.messages > 0, let folder = transcript.facts.folder else { return nil }
        id = transcript.claudeID
        path = folder
        lastActiveAt = transcript.facts.lastAt ?? transcript.mark.modifiedAt
        self.isLive = isLive
        self.transcript = transcript
        stored = []
    }

    /// Nil for an external session whose transcript is gone.
    init?(_ record: SessionRecord, transcript: IndexedFile?, isLive: Bool) {
        guard transcript != nil || record.source == .ils else { return nil }
        id = record.id
        path = record.path
        lastActiveAt = record.lastActive(with: transcript)
        self.isLive = isLive
        self.transcript = transcript
        stored = [record]
    }

    package var record: SessionRecord? { stored.first }
    var isDeleted: Bool { !stored.isEmpty && stored[0].deletedAt != nil }

    var isMarked: Bool { isLive || !stored.isEmpty }
    var isArchived: Bool { !stored.isEmpty && stored[0].isArchived(lastActiveAt: lastActiveAt) }

    /// The newer comes first. In the trash, the time of deletion counts.
    func comesBefore(_ other: SessionListing) -> Bool { time == other.time ? id < other.id : time > other.time }

    private var time: Date { stored.isEmpty ? lastActiveAt : stored[0].deletedAt ?? lastActiveAt }

    /// Checks only the filter's source, pin, activity and whether it is unread.
    func fits(_ filter: SessionFilter) -> Bool {
        guard filter.admits(isArchived: isArchived) else { return false }
        if let source = filter.source, source != (stored.isEmpty ? .external : stored[0].source) { return false }
        if let pinned = filter.pinned, pinned != (!stored.isEmpty && stored[0].isPinned) { return false }
        if let unread = filter.unread, unread != (!stored.isEmpty && stored[0].outcome.isUnread) { return false }
        if let active = filter.active, active != (isLive || (!stored.isEmpty && stored[0].status.isBusy)) {
            return false
        }
        return true
    }

    /// `words` must have been normalized with `folded`.
    package func mentions(_ words: [[UInt8]]) -> Bool {
        let facts = transcript?.facts
        let texts = [record?.name ?? facts?.title, record?.firstPrompt, facts?.firstPrompt, facts?.gitBranch, path]
        let all = Self.folded(texts.compactMap { $0 }.joined(separator: "\n"))
        return words.allSatisfy { all.position(of: $0) != nil }
    }

    package static func folded(_ text: String) -> [UInt8] {
        Words.forIndex(text).utf8.map { (0x41...0x5A).contains($0) ? $0 + 32 : $0 }
    }
}
