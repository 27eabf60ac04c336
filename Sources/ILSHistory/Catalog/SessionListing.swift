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

    /// Sessions in the trash are sorted by the time of deletion.
    static func newestFirst(_ listings: [SessionListing]) -> [SessionListing] {
        let dates = listings.map { ($0.isDeleted ? $0.record?.deletedAt : nil) ?? $0.lastActiveAt }
        let order = listings.indices.sorted {
            dates[$0] == dates[$1] ? listings[$0].id < listings[$1].id : dates[$0] > dates[$1]
        }
        return order.map { listings[$0] }
    }

    /// Checks only the filter's source, pin, activity and whether it is unread.
    package func fits(_ filter: SessionFilter) -> Bool {
        guard filter.admits(isArchived: record?.isArchived(lastActiveAt: lastActiveAt) == true) else { return false }
        if let source = filter.source, source != record?.source ?? .external { return false }
        if let pinned = filter.pinned, pinned != (record?.isPinned == true) { return false }
        if let unread = filter.unread, unread != (!stored.isEmpty && stored[0].outcome.isUnread) { return false }
        if let active = filter.active, active != (isLive || record?.status.isBusy == true) { return false }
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
