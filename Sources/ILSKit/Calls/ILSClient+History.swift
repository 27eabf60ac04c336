import Foundation
import ILSShared

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension ILSClient {
    /// Returns a session's messages from `offset` on, oldest first.
    ///
    /// Pass `subagent` to get a subagent's messages instead. It is the id of the tool call that started the subagent,
    /// or a `SearchHit.subagent`.
    public func messages(
        in sessionId: String, subagent: String? = nil, offset: Int = 0, limit: Int = 100
    ) async throws -> Page<Message> {
        try await call(Routes.messages, id: sessionId, query: ["subagent": subagent, "offset": offset, "limit": limit])
    }

    /// Returns the page of messages centered on `messageId`, or the last page if there is no such message.
    public func messages(
        in sessionId: String, subagent: String? = nil, around messageId: String, limit: Int = 100
    ) async throws -> Page<Message> {
        try await call(
            Routes.messages, id: sessionId, query: ["subagent": subagent, "around": messageId, "limit": limit])
    }

    /// Returns the last `limit` messages of a session, oldest first.
    public func lastMessages(in sessionId: String, limit: Int = 100) async throws -> Page<Message> {
        try await call(Routes.messages, id: sessionId, query: ["last": true, "limit": limit])
    }

    /// Like `lastMessages(in:limit:)`, but reads an external session through the transcript route.
    package func lastMessages(of session: Session, limit: Int) async throws -> Page<Message> {
        guard session.source == .external,
            let folder = session.encodedProjectPath?.addingPercentEncoding(withAllowedCharacters: .alphanumerics)
        else { return try await lastMessages(in: session.id, limit: limit) }
        var request = try request(Routes.transcript, id: session.id, query: ["last": true, "limit": limit])
        request.url = request.url.flatMap { URL(string: $0.absoluteString.replacing(":encodedPath", with: folder)) }
        let reply: Envelope<Page<Message>> = try await fetch(request, isSafeToRepeat: true)
        return reply.data
    }

    /// Downloads a block's full content: an image's bytes, or a tool's whole input or result as UTF-8. Not retried.
    public func content(at address: BlockAddress) async throws -> Data {
        try await download(contentRequest(for: address))
    }

    /// Downloads only the first `limit` bytes, because a block can be larger than a phone can hold in memory.
    package func content(at address: BlockAddress, limit: Int) async throws -> (data: Data, isWhole: Bool) {
        try await download(contentRequest(for: address), limit: limit)
    }

    /// Downloads the whole conversation as the contents of a file. Not retried.
    public func export(_ sessionId: String, as format: ExportFormat) async throws -> Data {
        try await download(exportRequest(for: sessionId, as: format))
    }

    /// Streams the export to `file`. An interrupted download leaves no file.
    package func export(_ sessionId: String, as format: ExportFormat, to file: URL) async throws {
        try await download(exportRequest(for: sessionId, as: format), to: file)
    }

    /// Searches all sessions, or one project's, or one session, for messages that contain every word, best match first. Any text is a
    /// valid query.
    public func search(
        _ text: String, projectId: String? = nil, sessionId: String? = nil, page: Int = 1, limit: Int = 20
    ) async throws -> Page<SearchHit> {
        try await search(
            text, filter: SearchFilter(projectId: projectId, sessionId: sessionId), page: page, limit: limit)
    }

    /// Like `search(_:projectId:sessionId:page:limit:)`, with every filter. With `filter.file`, the text may be empty.
    public func search(_ text: String, filter: SearchFilter, page: Int = 1, limit: Int = 20) async throws -> Page<
        SearchHit
    > {
        try await call(Routes.search, query: filter.fields + ["q": text, "page": page, "limit": limit])
    }

    /// Erases the sessions in the trash from all that ILS holds, and if asked from Claude Code's files. There is no undo.
    @discardableResult
    public func emptyTrash(erasingClaudeFiles: Bool = false) async throws -> Erasure {
        try await patient.call(Routes.emptyTrash, body: EmptyTrashRequest(erasesClaudeFiles: erasingClaudeFiles))
    }

    /// Reports tokens and cost from `from` up to, but not including, `to`. A nil date leaves that end of the range
    /// open. Days begin at midnight in `timeZone`.
    public func usage(
        by grouping: UsageGrouping, from: Date? = nil, to: Date? = nil, timeZone: TimeZone = .current
    ) async throws -> UsageReport {
        let query: Query = [
            "by": grouping.rawValue, "from": from.map(WireFormat.text), "to": to.map(WireFormat.text),
            "timeZone": timeZone.identifier,
        ]
        return try await call(Routes.usage, query: query)
    }

    /// Reports how much of a subscription's limits is used.
    public func planLimits() async throws -> PlanLimits { try await call(Routes.planLimits) }

    private func contentRequest(for address: BlockAddress) throws -> URLRequest {
        let query: Query = ["messageId": address.messageId, "block": address.block, "subagent": address.subagent]
        return try request(Routes.blockContent, id: address.sessionId, query: query)
    }

    private func exportRequest(for sessionId: String, as format: ExportFormat) throws -> URLRequest {
        try request(Routes.exportSession, id: sessionId, query: ["format": format.rawValue])
    }
}
