import Database
import Foundation
import ILSCore
import ILSShared

/// One search in the index. It blocks the calling thread.
struct IndexSearch {
    private struct Enough: Error {}

    let connection: Connection
    let library: TranscriptLibrary
    let query: SearchQuery
    let filter: SearchFilter
    /// Claude's ids of the transcripts to search, or nil for all.
    let scope: [String]?

    /// Prompts rank higher, since people remember what they asked better than what they were told.
    private static let promptWeight = 1.3
    /// How much output is read to check that a phrase's words follow each other.
    private static let checkLimit = 64 << 20
    /// The edits of the file that `filter.file` names: ?6 is its name, and ?7 its path or the end of that.
    private static let editsOfFile = "edits WHERE name = ?6 AND substr('/' || path, -length(?7)) = ?7"

    func adding(to matches: Matches) throws -> Matches {
        guard !query.isEmpty else {
            let edits = "(SELECT passage AS rowid FROM \(Self.editsOfFile) AND ?1 = '') found"
            return try adding(to: matches, from: edits, where: "1", matching: "")
        }
        let messages = filter.kind == .output ? matches : try adding(to: matches, fromWords: "words")
        guard !messages.isFull, [nil, .output].contains(filter.kind) else { return messages }
        return try adding(to: messages, fromWords: "output_words")
    }

    /// A prefix, and a score, each cost a pass over all of a word's occurrences. So a word that is common enough to
    /// fill the results as it stands gets neither, and its matches are ranked by time.
    private func adding(to matches: Matches, fromWords table: String) throws -> Matches {
        let isOutput = table == "output_words"
        let search = { (isThorough: Bool) in
            try adding(
                to: matches, from: "\(table) found", where: "\(table) MATCH ?1",
                matching: query.expression(withPrefixes: isThorough, inOrder: !isOutput),
                score: isOutput ? "0" : isThorough ? "bm25(words)" : "-1")
        }
        if !isOutput || !query.needsOrder, case let plain = try search(false), plain.isFull { return plain }
        return try search(true)
    }

    private func adding(
        to start: Matches, from source: String, where condition: String, matching expression: String,
        score: String = "0"
    )
        throws -> Matches
    {
        let sql = """
            SELECT file, start, length, time, kind, \(score) FROM \(source) CROSS JOIN passages ON id = found.rowid
            WHERE \(condition) AND NOT is_abandoned AND time >= ?3 AND time < ?4 AND kind = ifnull(?5, kind)
            AND (?2 IS NULL OR +file IN (SELECT id FROM files WHERE session IN (SELECT value FROM json_each(?2))))
            AND (?6 IS NULL OR +file IN (SELECT id FROM files WHERE session IN (
                SELECT session FROM files WHERE id IN (SELECT file FROM \(Self.editsOfFile)))))
            ORDER BY found.rowid DESC
            """
        let path = filter.file.map { "/" + $0.split(separator: "/").filter { $0 != "." }.joined(separator: "/") }
        let values: [any SQLValue] = [
            expression, scope.map(JSONColumn.init), filter.from ?? .distantPast, filter.to ?? .distantFuture,
            filter.kind?.rawValue, path.map { Folder(path: $0).name }, path,
        ]
        var (matches, checked) = (start, 0)
        do {
            _ = try connection.query(sql, values) { row in
                guard !matches.isFull, checked < Self.checkLimit else { throw Enough() }
                guard let file = library.catalog.file(withID: row.int(0)) else { return }
                let kind = SearchHit.Kind(rawValue: row.string(4))
                let match = Match(
                    file: file, place: row.int(1)..<row.int(1) + max(0, row.int(2)), date: row.date(3), kind: kind,
                    score: row.double(5) * (kind == .prompt ? Self.promptWeight : 1))
                if kind == .output, query.needsOrder {
                    let text = match.message(in: library.folders)?.text ?? ""
                    checked += max(text.utf8.count, match.place.count)
                    guard query.isSatisfied(by: text) else { return }
                }
                matches.add(match)
            }
        } catch is Enough {}
        return matches
    }
}
