import ClaudeCode
import Foundation
import ILSShared

/// A passage that a search has found.
struct Match: Sendable {
    let file: IndexedFile
    let place: Range<Int>
    let date: Date
    let kind: SearchHit.Kind
    /// Lower is better.
    let score: Double
    var sessionID = ""
    /// When grouping, how many matches its session has.
    var count: Int?

    func isBetter(than other: Match) -> Bool { (score, other.date) < (other.score, date) }

    /// Nil if the file has changed there. Blocks the calling thread.
    func message(in folders: TranscriptFolders) -> FoundMessage? {
        guard let path = folders.locate(file.name)?.path else { return nil }
        return kind == .output ? FoundMessage.outputs(at: [place], in: path)[0] : FoundMessage(at: place, in: path)
    }
}

/// Collects matches, most recent first, until there are enough to rank.
struct Matches: Sendable {
    private let catalog: SessionCatalog
    /// The one session that is searched, if ILS has a record of it.
    private let record: SessionRecord?
    /// Nil for a flat list. Otherwise the number of sessions to collect, however many matches each has.
    private let sessionLimit: Int?
    private var matches: [Match] = []
    private var positions: [String: Int] = [:]
    private var seen: Set<[Int]> = []
    /// By time and kind, the file in which a match was first seen.
    private var firstFiles: [[Int]: Int] = [:]

    init(catalog: SessionCatalog, within record: SessionRecord?, sessionLimit: Int?) {
        (self.catalog, self.record, self.sessionLimit) = (catalog, record, sessionLimit)
    }

    var isFull: Bool { matches.count >= sessionLimit ?? SearchHit.limit }
    var ranked: [Match] { matches.sorted { $0.isBetter(than: $1) } }

    mutating func add(_ found: Match) {
        var match = found
        // A reply that was indexed as it grew has several passages.
        guard let session = catalog.listedSession(holding: match.file.claudeID),
            seen.insert([match.file.id, match.place.lowerBound]).inserted
        else { return }
        match.sessionID = record?.id ?? session
        if let record {
            // A fork has its parent's earlier messages, and once it has gone on, copies of them too.
            let moment = [Int(match.date.timeIntervalSince1970), match.kind.hashValue]
            guard session == record.id || match.date <= record.createdAt,
                firstFiles[moment] ?? match.file.id == match.file.id
            else { return }
            firstFiles[moment] = match.file.id
        }
        guard sessionLimit != nil else { return matches.append(match) }
        let position = positions[match.sessionID] ?? matches.count
        positions[match.sessionID] = position
        if position == matches.count { matches.append(match) }
        let count = (matches[position].count ?? 0) + 1
        if match.isBetter(than: matches[position]) { matches[position] = match }
        matches[position].count = count
    }
}
