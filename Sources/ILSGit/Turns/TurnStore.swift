import Database
import Foundation
import ILSCore

/// The `turns` table. Lists are oldest first.
struct TurnStore: Sendable {
    let database: StateDatabase

    /// Does not wait for the disk. Any later query sees the change.
    func save(_ turn: RecordedTurn) {
        database.enqueue(
            "REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                turn.id, turn.sessionID, turn.messageID, turn.replyID, turn.folder, turn.before?.store, turn.startedAt,
                turn.endedAt, JSONColumn(turn),
            ])
    }

    func all(inSession id: String) async throws -> [RecordedTurn] { try await turns("session_id = ?", [id]) }
    func all(inStore name: String) async throws -> [RecordedTurn] { try await turns("store = ?", [name]) }
    func unfinished() async throws -> [RecordedTurn] { try await turns("ended_at IS NULL", []) }

    /// In any session, since a fork has its parent's messages under the same ids.
    func all(withPromptOrReply id: String) async throws -> [RecordedTurn] {
        try await turns("message_id = ? OR reply_id = ?", [id, id])
    }

    func all(shownAt messageIDs: [String]) async throws -> [RecordedTurn] {
        let ids = JSONColumn(messageIDs)
        let list = "(SELECT value FROM json_each(?))"
        return try await turns("reply_id IN \(list) OR (reply_id IS NULL AND message_id IN \(list))", [ids, ids])
    }

    /// The turns of all sessions in a folder that had not ended by this time.
    func all(in folder: String, endingAfter time: Date) async throws -> [RecordedTurn] {
        try await turns("folder = ? AND (ended_at IS NULL OR ended_at > ?)", [folder, time])
    }

    /// Removes turns, and returns the names of the stores that had their snapshots.
    @discardableResult
    func forgetSnapshots(before time: Date, inStore name: String? = nil) async throws -> Set<String> {
        let (condition, values): (String, [any SQLValue]) = (
            "started_at < ? AND (? IS NULL OR store = ?)", [time, name, name]
        )
        let names = try await database.query("SELECT DISTINCT store FROM turns WHERE \(condition)", values) {
            $0.string(0)
        }
        if !names.isEmpty { try await database.execute("DELETE FROM turns WHERE \(condition)", values) }
        return Set(names)
    }

    private func turns(_ condition: String, _ values: [any SQLValue]) async throws -> [RecordedTurn] {
        try await database.query("SELECT turn_json FROM turns WHERE \(condition) ORDER BY started_at", values) {
            try $0.json(0)
        }
    }
}
