import Database
import ILSCore
import ILSShared

/// The `tasks` table. Changes do not wait for the disk, and any later query sees them.
struct TaskStore: Sendable {
    let database: StateDatabase

    /// Oldest first.
    func all(in sessionID: String) async throws -> [SessionTask] {
        try await database.query("SELECT task_json FROM tasks WHERE session_id = ? ORDER BY rowid", [sessionID]) {
            try $0.json(0)
        }
    }

    func save(_ task: SessionTask, in sessionID: String) {
        var lasting = task
        (lasting.ports, lasting.lastLines) = ([], nil)
        database.enqueue(
            "INSERT INTO tasks VALUES (?1, ?2, ?3, 'null') ON CONFLICT (session_id, id) DO UPDATE SET task_json = ?3",
            [sessionID, task.id, JSONColumn(lasting)])
    }

    func remove(_ taskID: String, in sessionID: String) {
        database.enqueue("DELETE FROM tasks WHERE session_id = ? AND id = ?", [sessionID, taskID])
    }

    /// Keeps the end of a task's output, which outlasts Claude Code's temporary file.
    func save(_ output: TaskOutput, of taskID: String, in sessionID: String) {
        database.enqueue(
            "UPDATE tasks SET output_json = ? WHERE session_id = ? AND id = ?", [JSONColumn(output), sessionID, taskID])
    }

    func output(of taskID: String, in sessionID: String) async throws -> TaskOutput? {
        try await database.query("SELECT output_json FROM tasks WHERE session_id = ? AND id = ?", [sessionID, taskID]) {
            try $0.json(0) as TaskOutput?
        }.first ?? nil
    }
}
