import Database
import ILSShared

/// Which sessions a list shows.
package struct SessionFilter: Sendable {
    package var projectID: String?
    package var source: SessionSource?
    /// Text in the name, the first prompt or the path.
    package var search: String?
    package var isDeleted: Bool

    package init(projectID: String? = nil, isDeleted: Bool = false) {
        self.projectID = projectID
        self.isDeleted = isDeleted
    }
}

/// The `sessions` table. Once a session exists, only its `ChatSession` writes its row.
struct SessionStore: Sendable {
    let database: StateDatabase
    let changes: ChangeSignal

    private static let columns = """
        id, path, name, first_prompt, git_branch, forked_from, status, status_reason, message_count, total_cost_usd,
        options_json, segments_json, grants_json, created_at, last_active_at, deleted_at, project_id
        """
    private static let row = "(\(columns)) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

    /// Does nothing if the id is taken.
    func insert(_ record: SessionRecord) async throws {
        try await database.execute("INSERT OR IGNORE INTO sessions \(Self.row)", Self.values(of: record))
        changes.post()
    }

    /// Does not wait. Any later query sees the change.
    func enqueueSave(_ record: SessionRecord) {
        database.enqueue("REPLACE INTO sessions \(Self.row)", Self.values(of: record))
        changes.post()
    }

    func save(_ record: SessionRecord) async throws {
        try await database.execute("REPLACE INTO sessions \(Self.row)", Self.values(of: record))
        changes.post()
    }

    func record(_ id: String) async throws -> SessionRecord? {
        try await database.query("SELECT \(Self.columns) FROM sessions WHERE id = ?", [id], map: Self.record).first
    }

    func page(_ filter: SessionFilter, _ window: Window) async throws -> Page<Session> {
        let matching = """
            FROM sessions WHERE (deleted_at IS NOT NULL) = ?1 AND (?2 IS NULL OR project_id = ?2) AND ?3
            AND (?4 IS NULL OR instr(lower(ifnull(name, '') || ' ' || ifnull(first_prompt, '') || ' ' || path), lower(?4)))
            """
        let arguments: [any SQLValue] = [filter.isDeleted, filter.projectID, filter.source != .external, filter.search]
        let total = try await database.query("SELECT count(*) \(matching)", arguments) { $0.int(0) }.reduce(0, +)
        let records = try await database.query(
            "SELECT \(Self.columns) \(matching) ORDER BY ifnull(deleted_at, last_active_at) DESC, id LIMIT ?5 OFFSET ?6",
            arguments + [window.limit, window.offset], map: Self.record)
        return Page(items: records.map(\.session), total: total, in: window)
    }

    /// For the start of a server: no turn of an earlier run is still going.
    func markBusyAsInterrupted() async throws {
        try await database.execute(
            "UPDATE sessions SET status = 'interrupted', status_reason = ? WHERE status IN ('running', 'waiting')",
            ["The server stopped in the middle of the turn."])
    }

    private static func values(of record: SessionRecord) -> [any SQLValue] {
        [
            record.id, record.path, record.name, record.firstPrompt, record.gitBranch, record.forkedFrom,
            record.status.rawValue, record.statusReason, record.messageCount, record.totalCostUSD,
            JSONColumn(record.options), JSONColumn(record.segments), JSONColumn(record.grants),
            record.createdAt, record.lastActiveAt, record.deletedAt, ProjectService.id(of: record.path),
        ]
    }

    @Sendable private static func record(from row: Row) throws -> SessionRecord {
        SessionRecord(
            id: row.string(0), path: row.string(1), name: row.optional(2, row.string),
            firstPrompt: row.optional(3, row.string), gitBranch: row.optional(4, row.string),
            forkedFrom: row.optional(5, row.string), status: SessionStatus(rawValue: row.string(6)),
            statusReason: row.optional(7, row.string), messageCount: row.int(8),
            totalCostUSD: row.optional(9, row.double), options: try row.json(10), segments: try row.json(11),
            grants: try row.json(12), createdAt: row.date(13), lastActiveAt: row.date(14),
            deletedAt: row.optional(15, row.date))
    }
}
