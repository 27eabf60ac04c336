import Database
import HostSystem
import ILSShared

/// `state.db`, with a log for the failures of background writes.
package struct StateDatabase: Sendable {
    private let database: Database
    private let log: Log

    init(in folder: DataFolder, log: Log) async throws {
        do {
            database = try await Database(path: folder.stateDatabase, migrations: StateSchema.migrations)
        } catch let error as DatabaseError {
            throw APIError(.unavailable, "\(error) \(error.advice)")
        }
        self.log = log
    }

    /// For commands that run beside the server, or without one.
    package static func using<Value>(_ folder: DataFolder, _ work: (StateDatabase) async throws -> Value) async throws
        -> Value
    {
        let database = try await StateDatabase(in: folder, log: .standardError)
        let value = try await work(database)
        await database.close()
        return value
    }

    package func query<Value: Sendable>(
        _ sql: String, _ arguments: [any SQLValue] = [], map: @escaping @Sendable (Row) throws -> Value
    ) async throws -> [Value] {
        try await database.read { try $0.query(sql, arguments, map: map) }
    }

    /// Returns the number of rows changed, once they are on disk.
    @discardableResult
    package func execute(_ sql: String, _ arguments: [any SQLValue] = []) async throws -> Int {
        try await database.write { try $0.execute(sql, arguments) }
    }

    /// Does not wait. Any later query sees the change.
    package func enqueue(_ sql: String, _ arguments: [any SQLValue] = []) {
        database.enqueue({ try $0.execute(sql, arguments) }, onFailure: { log.error("database.write", $0) })
    }

    /// For frequent writes about running processes, which a power cut would end anyway.
    package func enqueueUnsynced(
        _ sql: String, _ arguments: [any SQLValue], then next: @escaping @Sendable (_ isStored: Bool) -> Void
    ) {
        database.enqueueUnsynced {
            try $0.execute(sql, arguments)
        } completion: { error in
            if let error { log.error("database.write", error) }
            next(error == nil)
        }
    }

    func erasing(_ work: @escaping @Sendable (Connection) throws -> Void) async throws {
        try await database.erasing(work)
    }

    package func close() async { await database.close() }
}

extension DatabaseError {
    /// What the user should do about this failure of `state.db`.
    package var advice: String {
        switch self {
        case .tooNew: "Install the newer release again."
        case .damaged:
            "Stop ILS, and move it away with its -wal file. Then put a backup in its place, or pair again: your transcripts stay."
        case .missing(let path, let leftover) where leftover.hasSuffix(".rescued"):
            "Rename that to \(path), or move it away to start afresh."
        case .missing: "Stop ILS if it runs. Put the file back, or move the other away to start afresh."
        case .gone(let path, let rescue?): "Stop ILS, rename \(rescue) to \(path), and start ILS again."
        case .gone: "Stop ILS, put a backup in its place if you have one, and start ILS again."
        case .diskFull: "Free some space."
        case .failed: "Make it a file that your user can read and write."
        }
    }
}
