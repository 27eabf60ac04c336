import Dispatch
import Foundation

/// An SQLite file. It may be used from any task: work runs on a private serial queue, in the order of submission.
package final class Database: Sendable {
    private let queue = DispatchQueue(label: "database")
    // Touched only on `queue`.
    private nonisolated(unsafe) let connection = Connection()

    /// Opens or creates the file and applies the migrations that it has not had yet.
    ///
    /// A migration's position in the list is its version, so released ones must never change or move.
    ///
    /// A durable file is checked for damage, is copied to `PATH.format-VERSION` before it is migrated, and refuses
    /// writes once it is no longer at its path. A file that is not durable may lose its latest writes in a power cut.
    package init(path: String, migrations: [String], isDurable: Bool = true) async throws {
        try await read { connection in
            if isDurable { try Connection.createIfAbsent(path, migrations: migrations) }
            try connection.open(path, isDurable: isDurable)
            if isDurable { try connection.checkEveryPage() }
            let version = try connection.version(upTo: migrations.count)
            if isDurable, version > 0, version < migrations.count {
                try connection.copy(to: "\(path).format-\(version)")
            }
            if version < migrations.count { try connection.migrate(with: migrations) }
        }
    }

    /// Returns the version of an existing file without migrating it. Throws if it is damaged or too new. Every page is
    /// checked only if `readsAll` is true. Blocks the calling thread.
    package static func examine(_ path: String, migrations: [String], readsAll: Bool) throws -> Int {
        let connection = Connection()
        try connection.open(path, isDurable: true)
        if readsAll { try connection.checkEveryPage() }
        return try connection.version(upTo: migrations.count)
    }

    package func read<Value: Sendable>(_ work: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            queue.async { continuation.resume(with: Result { try work(self.connection) }) }
        }
    }

    /// Runs several queries that see the file as it was at one moment.
    package func snapshot<Value: Sendable>(_ work: @escaping @Sendable (Connection) throws -> Value) async throws
        -> Value
    {
        try await read { connection in try connection.inTransaction("DEFERRED") { try work(connection) } }
    }

    /// Runs `work` in a transaction, which is on disk when this returns.
    @discardableResult
    package func write<Value: Sendable>(_ work: @escaping @Sendable (Connection) throws -> Value) async throws -> Value
    {
        try await read { connection in try connection.inTransaction { try work(connection) } }
    }

    /// Like `write`, but what `work` deletes is left neither in the file's free pages nor in its log.
    package func erasing(_ work: @escaping @Sendable (Connection) throws -> Void) async throws {
        try await read { connection in
            try connection.inTransaction { try work(connection) }
            try connection.run(script: "PRAGMA wal_checkpoint(TRUNCATE)")
        }
    }

    /// Like `write`, without waiting. Any later read sees the result.
    package func enqueue(
        _ work: @escaping @Sendable (Connection) throws -> Void, onFailure: @escaping @Sendable (any Error) -> Void
    ) {
        queue.async {
            do {
                try self.connection.inTransaction { try work(self.connection) }
            } catch {
                onFailure(error)
            }
        }
    }

    /// Like `enqueue`, but saves the wait for the disk. The change outlasts a crash of this process, and a power cut may
    /// lose it, unless a synced write has followed it. `completion` gets the error, if there is one.
    package func enqueueUnsynced(
        _ work: @escaping @Sendable (Connection) throws -> Void, completion: @escaping @Sendable ((any Error)?) -> Void
    ) {
        queue.async { [self] in
            do {
                let usual = try connection.query("PRAGMA synchronous") { $0.int(0) }.first ?? 2
                try connection.run(script: "PRAGMA synchronous = NORMAL")
                defer { try? connection.run(script: "PRAGMA synchronous = \(usual)") }
                try connection.inTransaction { try work(connection) }
                completion(nil)
            } catch {
                completion(error)
            }
        }
    }

    /// Finishes the work submitted so far and closes the file. Later work fails.
    package func close() async {
        try? await read { connection in
            defer { connection.close() }
            try connection.checkStillInPlace()
        }
    }
}
