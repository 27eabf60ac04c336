import Database
import Foundation
import ILSShared

/// Text that no transcript has yet: prompts from the moment they are acknowledged, and replies that a crash cut off.
struct HeldMessages: Sendable {
    let database: StateDatabase

    private static let insert = "INSERT OR IGNORE INTO held_messages VALUES (?, ?, ?, ?, ?, ?)"

    /// Stores a prompt on disk. False if its id was used before.
    func add(prompt: String, id: String, to sessionID: String) async throws -> Bool {
        try await database.execute(Self.insert, [id, sessionID, Message.Role.user.rawValue, prompt, true, Date()]) > 0
    }

    func add(cutOffReply text: String, id: String, to sessionID: String) {
        database.enqueue(Self.insert, [id, sessionID, Message.Role.assistant.rawValue, text, false, Date()])
    }

    func session(ofMessage id: String) async throws -> String? {
        try await database.query("SELECT session_id FROM held_messages WHERE id = ?", [id]) { $0.string(0) }.first
    }

    /// Prompts that Claude never dealt with are `unsent`, and come last.
    func messages(of sessionID: String) async throws -> [Message] {
        let sql = """
            SELECT id, role, text, is_pending, created_at FROM held_messages
            WHERE session_id = ? AND text IS NOT NULL ORDER BY is_pending, created_at
            """
        return try await database.query(sql, [sessionID]) { row in
            var message = Message(
                id: row.string(0), sessionId: sessionID, role: Message.Role(rawValue: row.string(1)) ?? .user,
                blocks: [.text(row.string(2))], createdAt: row.date(4))
            message.delivery = row.int(3) == 0 ? nil : .unsent
            return message
        }
    }

    /// Claude has dealt with it, so it is never sent again, even if it reaches no transcript.
    func markHandled(_ id: String) {
        database.enqueue("UPDATE held_messages SET is_pending = 0 WHERE id = ?", [id])
    }

    /// A transcript has it now.
    func release(_ id: String) {
        database.enqueue("UPDATE held_messages SET text = NULL, is_pending = 0 WHERE id = ? AND text IS NOT NULL", [id])
    }

    /// It was refused or dropped, and may be sent again.
    func remove(_ id: String) { database.enqueue("DELETE FROM held_messages WHERE id = ?", [id]) }
}
