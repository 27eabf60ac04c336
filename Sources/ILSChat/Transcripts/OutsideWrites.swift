import ClaudeCode

/// Compares each read of a session's transcripts with the one before, to find what another process has written.
struct OutsideWrites {
    enum Finding: Equatable {
        /// The positions of messages that are new or have grown.
        case messages([Int])
        /// Earlier messages changed or too many came, so clients must load the conversation again.
        case reset
    }

    private static let announcementLimit = 50

    /// The messages of the last read. Nil before the first.
    private var baseline: [Branch.Slot]?
    /// The messages that came through the session's own process.
    private var ownKeys: Set<RowKey> = []

    var hasBaseline: Bool { baseline != nil }

    mutating func noteOwn(_ messageIDs: [String]) { ownKeys.formUnion(messageIDs.map { RowKey($0) }) }

    /// The next read then reports nothing.
    mutating func forgetBaseline() { baseline = nil }

    /// Makes this read the baseline. Nil if there is nothing to tell clients. While the session has a process of its
    /// own, only a new prompt or reply counts, since that process also writes rows that it never reports.
    mutating func compare(with now: [Branch.Slot], hasProcess: Bool) -> Finding? {
        defer { baseline = now }
        guard let before = baseline, before != now else { return nil }
        let shared = zip(before, now).prefix { $0.key == $1.key }.count
        // Replies grow in place.
        let grown = (max(0, shared - Self.announcementLimit)..<shared).filter {
            now[$0].blockCount > before[$0].blockCount
        }
        let others = (grown + (shared..<now.count)).filter { !ownKeys.contains(now[$0].key) }
        if hasProcess {
            let known = Set(before[shared...].map(\.key))
            guard others.contains(where: { now[$0].isSpoken && !known.contains(now[$0].key) }) else { return nil }
        }
        return shared == before.count && others.count <= Self.announcementLimit ? .messages(others) : .reset
    }
}
