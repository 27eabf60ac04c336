import Database
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Text that no transcript has yet: prompts from the moment they are acknowledged, and replies that a crash cut off.
struct PendingMessages: Sendable {
    let database: StateDatabase
    let attachments: AttachmentStore
    let clock: any TimeSource

    private static let insert = "INSERT OR IGNORE INTO held_messages VALUES (?, ?, ?, ?, ?, ?)"

    /// Stores a prompt on disk. Nil if its id was used before.
    /// Returns its text as Claude will get it.
    func add(_ prompt: String, with files: [MessageAttachment], id: String, to sessionID: String) async throws
        -> String?
    {
        var text = prompt
        if !files.isEmpty {
            guard try await session(ofMessage: id) == nil else { return nil }
            text = try await offload { try attachments.save(files, with: prompt, as: id) }
        }
        return try await database.execute(
            Self.insert, [id, sessionID, Message.Role.user.rawValue, text, true, clock.now])
            > 0 ? text : nil
    }

    func removeOldAttachments() async throws {
        let waiting = Set(try await database.query("SELECT id FROM held_messages WHERE is_pending") { $0.string(0) })
        await offload { attachments.removeOld(except: waiting) }
    }

    func removeAttachments(of sessionID: String) async throws {
        let ids = try await database.query("SELECT id FROM held_messages WHERE session_id = ?", [sessionID]) {
            $0.string(0)
        }
        try await offload { for id in ids { try Files.remove("\(attachments.folder)/\(id)") } }
    }

    func add(cutOffReply text: String, id: String, to sessionID: String) {
        database.enqueue(Self.insert, [id, sessionID, Message.Role.assistant.rawValue, text, false, clock.now])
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
                blocks: .prompt(row.string(2), pictureCount: attachments.pictures(of: row.string(0)).count),
                createdAt: row.date(4))
            message.delivery = row.int(3) == 0 ? nil : .unsent
            return message
        }
    }

    /// Claude has dealt with it, so it is never sent again, even if it reaches no transcript.
    func markHandled(_ id: String) {
        database.enqueue("UPDATE held_messages SET is_pending = 0 WHERE id = ?", [id])
    }

    /// Call it once a transcript has the message.
    func release(_ id: String) {
        database.enqueue("UPDATE held_messages SET text = NULL, is_pending = 0 WHERE id = ? AND text IS NOT NULL", [id])
        Task { await offload { attachments.removePictures(of: id) } }
    }

    /// Call it for a message that was refused or dropped. Its id may then be used again.
    func remove(_ id: String) { database.enqueue("DELETE FROM held_messages WHERE id = ?", [id]) }
}
