import Database
import Foundation
import HostSystem

extension DataFolder {
    /// Deletes all rows about these sessions from `state.db`, and from the copies that its migrations have left.
    package func erase(sessions ids: [String], from database: StateDatabase) async throws {
        try await database.erasing { try Self.deleteRows(of: ids, with: $0) }
        for (version, _) in StateSchema.migrations.enumerated() {
            let path = "\(stateDatabase).format-\(version)"
            guard await offload({ Files.exists(path) }) else { continue }
            let copy = try await Database(path: path, migrations: Array(StateSchema.migrations.prefix(version)))
            try await copy.erasing { try Self.deleteRows(of: ids, with: $0) }
            await copy.close()
        }
    }

    /// It asks the file for its tables, so that neither an old format nor a new table is missed.
    private static func deleteRows(of ids: [String], with connection: Connection) throws {
        let sql = """
            SELECT tables.name, columns.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
            WHERE tables.type = 'table' AND columns.name IN ('session_id', 'schedule_json')
            """
        let places = try connection.query(sql) { ($0.string(0), $0.string(1)) } + [("sessions", "id")]
        for (table, column) in places {
            let id = column == "schedule_json" ? "json_extract(schedule_json, '$.sessionId')" : column
            try connection.execute(
                "DELETE FROM \(table) WHERE \(id) IN (SELECT value FROM json_each(?))", [JSONColumn(ids)])
        }
    }
}
