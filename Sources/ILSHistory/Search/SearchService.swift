import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Finds messages and tool output in all sessions.
package struct SearchService: Sendable {
    let library: TranscriptLibrary
    let projects: ProjectService

    package func search(_ text: String, filter: SearchFilter, window: Window) async throws -> Page<SearchHit> {
        guard [nil, .prompt, .reply, .output].contains(filter.kind) else {
            throw APIError(.validation, "The kind must be prompt, reply or output.")
        }
        let (catalog, query) = (library.catalog, SearchQuery(text))
        var scope: [String]?
        if let id = filter.projectId { scope = catalog.claudeIDs(in: try await projects.project(id).path) }
        let only = try filter.sessionId.map { try Identifier.parse($0, as: "sessionId") }
        let record = only.flatMap(catalog.storedRecord)
        if let only { scope = record?.segments.map(\.claudeID) ?? [only] }
        guard !query.isEmpty || filter.file != nil else { return Page(of: [], in: window) }
        let none = Matches(
            catalog: catalog, within: record, sessionLimit: filter.groupsBySession ? SearchHit.sessionLimit : nil)
        let ranked = try await library.indexer.reading { [scope] store in
            try await store.queries.snapshot {
                try IndexSearch(connection: $0, library: library, query: query, filter: filter, scope: scope).adding(
                    to: none
                ).ranked
            }
        }
        let shown = Array(ranked.dropFirst(window.offset).prefix(window.limit))
        let marking = query.isEmpty ? SearchQuery(filter.file ?? "") : query
        let hits = await offload { shown.compactMap { hit(for: $0, marking: marking) } }
        return Page(items: hits, total: ranked.count, hasMore: window.offset + shown.count < ranked.count)
    }

    private func hit(for match: Match, marking query: SearchQuery) -> SearchHit? {
        guard let message = match.message(in: library.folders), let session = library.catalog.session(match.sessionID)
        else { return nil }
        let snippet = query.snippet(of: message.text)
        var hit = SearchHit(
            sessionId: session.id, messageId: message.id, title: session.title, snippet: snippet.text,
            createdAt: match.date)
        (hit.marks, hit.projectName, hit.kind, hit.matchCount) = (
            snippet.marks, session.projectName, match.kind, match.count
        )
        hit.role = match.kind == .prompt ? .user : .assistant
        hit.subagent = match.file.isSubagent ? match.file.name.stem : nil
        return hit
    }
}
