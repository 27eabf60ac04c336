import Foundation
import ILSCore
import ILSHistory
import ILSShared

/// A session's latest run of one of its project's commands.
struct StoredRun: Codable, Sendable {
    struct Key: Hashable, Sendable {
        let sessionID: String
        let kind: CommandRun.Kind
    }

    /// Its status is never `stale`.
    var run: CommandRun
    /// The folder of the snapshots, and the files that the result is about. The tree is nil without a snapshot.
    var folder: String?
    var tree: String?
    var isStale = false
    /// The files that runs of the check have made and that git does not ignore, such as reports.
    var products: Set<String> = []
    /// The session's folder when it ran.
    var path: String?
    /// Present if the end of some work started it.
    var origin: SessionNews.Work?
    /// How many failures in a row were sent to Claude unasked, and the id of the last such message.
    var fixCount = 0
    var fixMessageID: String?

    var shown: CommandRun {
        var shown = run
        if isStale, [.passed, .failed].contains(run.status) { shown.status = .stale }
        return shown
    }
}

/// The `command_runs` table.
struct RunStore: Sendable {
    let database: StateDatabase

    func load() async throws -> [StoredRun.Key: StoredRun] {
        let rows = try await database.query("SELECT session_id, kind, run_json FROM command_runs") { row in
            (
                StoredRun.Key(sessionID: row.string(0), kind: CommandRun.Kind(rawValue: row.string(1)) ?? .check),
                try row.json(2) as StoredRun
            )
        }
        return Dictionary(rows) { $1 }
    }

    /// Does not wait for the disk. Without `output`, the stored one stays.
    func save(_ run: StoredRun, output: String?, as key: StoredRun.Key) {
        database.enqueue(
            """
            INSERT INTO command_runs VALUES (?1, ?2, ?3, coalesce(?4, ''))
            ON CONFLICT (session_id, kind) DO UPDATE SET run_json = ?3, output = coalesce(?4, output)
            """, [key.sessionID, key.kind.rawValue, JSONColumn(run), output])
    }

    func output(of key: StoredRun.Key) async throws -> String {
        try await database.query(
            "SELECT output FROM command_runs WHERE session_id = ? AND kind = ?", [key.sessionID, key.kind.rawValue]
        ) {
            $0.string(0)
        }.first ?? ""
    }
}
