import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Finds messages in all sessions.
package struct SearchService: Sendable {
    private struct Match: Sendable {
        let file: Int
        let place: Range<Int>
        let date: Date
        let isPrompt: Bool
        /// Lower is better.
        let score: Double
    }

    let library: TranscriptLibrary
    let projects: ProjectService

    /// Prompts rank higher, since people remember what they asked better than what they were told.
    private static let promptWeight = 1.3

    package func search(_ text: String, projectID: String?, sessionID: String? = nil, window: Window) async throws
        -> Page<SearchHit>
    {
        let catalog = library.catalog
        let query = SearchQuery(text)
        var scope: [String]?
        if let projectID { scope = catalog.claudeIDs(in: try await projects.project(projectID).path) }
        let only = try sessionID.map { try Identifier.parse($0, as: "sessionId") }
        let record = only.flatMap(catalog.storedRecord)
        if let only { scope = record?.segments.map(\.claudeID) ?? [only] }
        guard let expression = query.expression else { return Page(of: [], in: window) }
        var seen: Set<[Int]> = []
        let ranked = try await matches(of: expression, among: scope)
            .sorted { ($0.score, $1.date) < ($1.score, $0.date) }
            .compactMap { match -> (match: Match, file: IndexedFile, sessionID: String)? in
                // A reply that was indexed as it grew has several passages.
                guard seen.insert([match.file, match.place.lowerBound]).inserted,
                    let file = catalog.file(withID: match.file),
                    let sessionID = catalog.listedSession(holding: file.claudeID)
                else { return nil }
                guard let record else { return (match, file, sessionID) }
                // A fork has its parent's earlier messages, and once it has gone on, copies of them too.
                let isLater = sessionID != record.id && match.date > record.createdAt
                let isFirst = seen.insert([Int(match.date.timeIntervalSince1970 * 1000)]).inserted
                return !isLater && isFirst ? (match, file, record.id) : nil
            }
        let shown = Array(ranked.dropFirst(window.offset).prefix(window.limit))
        let hits = await offload {
            shown.compactMap { hit(for: $0.match, in: $0.file, of: $0.sessionID, query: query) }
        }
        return Page(items: hits, total: ranked.count, hasMore: window.offset + shown.count < ranked.count)
    }

    /// Only matches in the most recent files are ranked, so a common word costs little more than a rare one.
    private func matches(of expression: String, among sessions: [String]?) async throws -> [Match] {
        let sql = """
            SELECT file, start, length, time, is_prompt, bm25(words) FROM words CROSS JOIN passages ON id = words.rowid
            WHERE words MATCH ?1 AND NOT is_abandoned AND (?2 IS NULL OR +file IN (
                SELECT id FROM files WHERE session IN (SELECT value FROM json_each(?2))))
            AND +file NOT IN (SELECT id FROM files WHERE session IN (SELECT value FROM json_each(?3)))
            ORDER BY words.rowid DESC LIMIT \(SearchHit.limit)
            """
        let trash = library.catalog.records.filter { $0.deletedAt != nil }.flatMap(\.ownClaudeIDs)
        return try await library.indexer.reading { store in
            try await store.queries.read { connection in
                try connection.query(sql, [expression, sessions.map(JSONColumn.init), JSONColumn(trash)]) { row in
                    let isPrompt = row.int(4) != 0
                    return Match(
                        file: row.int(0), place: row.int(1)..<row.int(1) + max(0, row.int(2)), date: row.date(3),
                        isPrompt: isPrompt, score: row.double(5) * (isPrompt ? Self.promptWeight : 1))
                }
            }
        }
    }

    private func hit(for match: Match, in file: IndexedFile, of sessionID: String, query: SearchQuery) -> SearchHit? {
        guard let path = library.folders.locate(file.name)?.path, let message = FoundMessage(at: match.place, in: path),
            let session = library.catalog.session(sessionID)
        else { return nil }
        let snippet = query.snippet(of: message.text)
        var hit = SearchHit(
            sessionId: session.id, messageId: message.id, title: session.title, snippet: snippet.text,
            createdAt: match.date)
        (hit.marks, hit.projectName) = (snippet.marks, session.projectName)
        hit.role = match.isPrompt ? .user : .assistant
        hit.subagent = file.isSubagent ? file.name.stem : nil
        return hit
    }
}
