import ILSCore
import ILSShared

/// The `schedules` table, and which session was last continued after a usage limit.
struct ScheduleStore: Sendable {
    private static let continuedKey = "continuedSession"

    let database: StateDatabase
    let preferences: StoredPreferences

    func all() async throws -> [Schedule] {
        try await database.query("SELECT schedule_json FROM schedules") { try $0.json(0) }
    }

    func save(_ schedule: Schedule) async throws {
        try await database.execute("REPLACE INTO schedules VALUES (?, ?)", [schedule.id, JSONColumn(schedule)])
    }

    func remove(_ id: String) async throws { try await database.execute("DELETE FROM schedules WHERE id = ?", [id]) }

    func lastContinued() async throws -> String? { try await preferences.value(of: Self.continuedKey) }

    func noteContinued(_ sessionID: String?) async throws {
        guard let sessionID else { return try await preferences.remove(Self.continuedKey) }
        try await preferences.set(Self.continuedKey, to: sessionID)
    }
}
