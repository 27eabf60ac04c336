import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// The tables of the settings history: the changes, and the files as they were last seen.
struct ChangeStore: Sendable {
    /// Each change that ILS makes can be undone for this long, however many follow it.
    private static let lifetime = 30.0 * 86400
    /// How many changes are kept beyond that time, and how many files are watched.
    private static let limit = 200
    /// The limit for changes made outside ILS, of which another program can make any number.
    private static let outsideLimit = 100
    private static let columns = "id, area, summary, path, is_outside, can_undo, created_at, undone_at"

    let database: StateDatabase
    let clock: any TimeSource

    /// Newest first.
    func all() async throws -> [ConfigChange] {
        try await database.query("SELECT \(Self.columns) FROM config_changes ORDER BY position DESC", map: Self.entry)
    }

    func change(_ id: String) async throws -> (entry: ConfigChange, steps: [ChangeStep]) {
        let sql = "SELECT \(Self.columns), steps_json FROM config_changes WHERE id = ?"
        let found: [(ConfigChange, [ChangeStep])] = try await database.query(sql, [Identifier.parse(id, as: "id")]) {
            (Self.entry($0), try $0.json(8))
        }
        guard let change = found.first else { throw APIError(.notFound, "The history has no change with this id.") }
        return change
    }

    func save(_ draft: ChangeDraft) async throws {
        let (entry, steps) = (draft.entry, draft.steps.withLock { $0 })
        try await database.execute(
            """
            INSERT INTO config_changes (\(Self.columns), steps_json) VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?)
            ON CONFLICT (id) DO UPDATE SET can_undo = excluded.can_undo, steps_json = excluded.steps_json
            """,
            [
                entry.id, entry.area.rawValue, entry.summary, entry.path, entry.isOutside, !steps.isEmpty,
                entry.createdAt, JSONColumn(steps),
            ])
    }

    /// Prunes the settings history to its limits, and deletes the folders that only the dropped changes referred to.
    func dropOldest() async throws {
        try await dropOldest("is_outside", keeping: Self.outsideLimit, before: .distantFuture)
        try await dropOldest("NOT is_outside", keeping: Self.limit, before: clock.now - Self.lifetime)
    }

    func remove(_ id: String) async throws {
        try await database.execute("DELETE FROM config_changes WHERE id = ?", [id])
    }

    func markUndone(_ id: String) async throws {
        try await database.execute(
            "UPDATE config_changes SET can_undo = 0, undone_at = ? WHERE id = ?", [clock.now, id])
    }

    func watchedFiles() async throws -> [ClaudeFile] {
        try await database.query("SELECT kind, path FROM config_snapshots") { row in
            ClaudeFile.Kind(rawValue: row.string(0)).map { ClaudeFile($0, row.string(1)) }
        }.compactMap(\.self)
    }

    /// The outer nil means that the file was never seen, and the inner nil that it did not exist.
    func snapshot(of file: ClaudeFile) async throws -> Data?? {
        try await database.query("SELECT content_base64 FROM config_snapshots WHERE path = ?", [file.path]) { row in
            row.optional(0, row.string).flatMap { Data(base64Encoded: $0) }
        }.first
    }

    func saveSnapshot(_ content: Data?, of file: ClaudeFile) async throws {
        guard file.kind != .document else { return }
        try await database.execute(
            "INSERT OR REPLACE INTO config_snapshots VALUES (?, ?, ?, ?)",
            [file.path, file.kind.rawValue, clock.now, content?.base64EncodedString()])
        database.enqueue(
            "DELETE FROM config_snapshots WHERE path IN "
                + "(SELECT path FROM config_snapshots ORDER BY kind = 'skill', seen_at DESC LIMIT -1 OFFSET \(Self.limit))"
        )
    }

    func forget(_ file: ClaudeFile) async throws {
        try await database.execute("DELETE FROM config_snapshots WHERE path = ?", [file.path])
    }

    private func dropOldest(_ filter: String, keeping count: Int, before date: Date) async throws {
        let sql = """
            SELECT id FROM (
                SELECT id, created_at FROM config_changes WHERE \(filter) ORDER BY position DESC LIMIT -1 OFFSET \(count)
            ) WHERE created_at < ?
            """
        for id in try await database.query(sql, [date], map: { $0.string(0) }) {
            let steps = try await change(id).steps
            try await remove(id)
            for case .folder(_, let keptAt?, _) in steps { await offload { Files.discard(keptAt) } }
        }
    }

    @Sendable private static func entry(_ row: Row) -> ConfigChange {
        var entry = ConfigChange(
            id: row.string(0), area: .init(rawValue: row.string(1)), summary: row.string(2), path: row.string(3),
            createdAt: row.date(6))
        entry.isOutside = row.int(4) != 0
        entry.canUndo = row.int(5) != 0
        entry.undoneAt = row.optional(7, row.date)
        return entry
    }
}
