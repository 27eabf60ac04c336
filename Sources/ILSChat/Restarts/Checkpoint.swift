import HostSystem
import ILSCore
import ILSShared

/// The state of a session's process at one position in its output. With it, the next server reads on from there.
///
/// One is stored after every event but a delta, right after that event's cost. So the cost is at most one event ahead,
/// and handling an event twice must change nothing. New properties must be optional, since an upgraded server reads
/// what the old one stored.
struct Checkpoint: Codable, Equatable, Sendable {
    var facts: SupervisedProcess.Facts
    var turn: TurnState.Saved
    /// The stored messages that are not queued.
    var unsentIDs: [String]
    var agentNames: [String: String]
    var model: String?
    var contextTokens: Int?
    var lastResult: TurnResult?
    var failure: ChatFailure?
    var rateLimit: SystemEvent?
    var promptForTitle: String?
    var isScheduledRun: Bool
    var hasReplied: Bool
}

/// The `chat_processes` table, and each process's folder.
struct CheckpointStore: Sendable {
    /// A process that an earlier server left. Its checkpoint is nil if that cannot be read.
    typealias Left = (handle: DurableProcess.Handle, checkpoint: Checkpoint?)

    private static let replace = "REPLACE INTO chat_processes VALUES (?, ?, ?)"

    let database: StateDatabase
    let dataFolder: DataFolder

    func folder(of sessionID: String) -> String { "\(dataFolder.processes)/\(sessionID)" }

    /// By session. Folders that belong to none of them are removed, so call it before any process is started.
    func load() async throws -> [String: Left] {
        let rows = try await database.query("SELECT session_id, handle_json, checkpoint_json FROM chat_processes") {
            row in
            (try? row.json(1)).map { (row.string(0), Left($0, try? row.json(2))) }
        }
        let left = Dictionary(rows.compactMap(\.self)) { $1 }
        await offload {
            for name in (try? Files.names(in: dataFolder.processes)) ?? [] where left[name] == nil {
                Files.discard(folder(of: name))
            }
        }
        return left
    }

    /// Does not wait. `next` is called once the checkpoint is stored.
    func save(
        _ checkpoint: Checkpoint, of handle: DurableProcess.Handle, in sessionID: String,
        then next: @escaping @Sendable () -> Void
    ) {
        database.enqueueUnsynced(Self.replace, [sessionID, JSONColumn(handle), JSONColumn(checkpoint)]) { isStored in
            if isStored { next() }
        }
    }

    /// For the first one, without which the next server would not know of the process. Until it is stored, the process
    /// must count as idle, so that it ends with this server.
    func saveFirst(_ checkpoint: Checkpoint, of process: DurableProcess, isWorking: Bool, in sessionID: String) async {
        let handle = process.handle
        await withCheckedContinuation { stored in
            database.enqueueUnsynced(Self.replace, [sessionID, JSONColumn(handle), JSONColumn(checkpoint)]) {
                isStored in
                process.note(isWorking: isStored && isWorking)
                stored.resume()
            }
        }
    }

    func remove(_ sessionID: String) {
        database.enqueueUnsynced("DELETE FROM chat_processes WHERE session_id = ?", [sessionID]) { _ in }
    }
}
