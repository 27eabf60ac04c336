import Database
import Foundation
import ILSCore
import ILSShared

/// The `sessions` table, of which the catalog has a copy. Once a session exists, only its `ChatSession` writes its row.
package struct SessionStore: Sendable {
    let folder: DataFolder
    let database: StateDatabase
    let catalog: SessionCatalog

    private static let names = SessionRecord.columns.map(\.name).joined(separator: ", ")
    private static let row = "(\(names)) VALUES (\(SessionRecord.columns.map { _ in "?" }.joined(separator: ", ")))"

    /// Call it as the server starts.
    func load() async throws {
        for record in try await database.query("SELECT \(Self.names) FROM sessions", map: Self.record) {
            catalog.update(record)
        }
    }

    /// Does nothing if the id is taken.
    package func insert(_ record: SessionRecord) async throws {
        try await database.execute("INSERT OR IGNORE INTO sessions \(Self.row)", Self.values(of: record))
        if catalog.storedRecord(record.id) == nil { catalog.update(record) }
    }

    /// Does not wait. Any later query sees the change.
    package func enqueueSave(_ record: SessionRecord) {
        database.enqueue("REPLACE INTO sessions \(Self.row)", Self.values(of: record))
        catalog.update(record)
    }

    /// Waits for the disk, and leaves the catalog alone. Follow it with `enqueueSave`.
    package func save(_ record: SessionRecord) async throws {
        try await database.execute("REPLACE INTO sessions \(Self.row)", Self.values(of: record))
    }

    /// Deletes all that `state.db` has about these sessions.
    package func erase(_ records: [SessionRecord]) async throws {
        try await folder.erase(sessions: records.map(\.id), from: database)
        records.forEach(catalog.remove)
    }

    private static func values(of record: SessionRecord) -> [any SQLValue] {
        SessionRecord.columns.map { $0.value(record) }
    }

    @Sendable private static func record(from row: Row) throws -> SessionRecord {
        var record = SessionRecord(id: "", path: "", claudeIDs: [], createdAt: .distantPast)
        for (index, column) in SessionRecord.columns.enumerated() { try column.read(row, Int32(index), &record) }
        return record
    }

}
