import ClaudeCode
import Database
import Foundation
import HostSystem

/// `index.db`. Reading has connections of its own, so that no request waits behind the indexer.
package struct IndexStore: Sendable {
    let writer: Database
    /// A separate connection for outlines, which must not wait behind a search either.
    private let outlines: Database
    let queries: Database

    /// Opens the index, or starts a new one if it is damaged, of another format, or was made with another ledger.
    static func open(_ path: String, ledger: Int, log: Log) async throws -> (store: IndexStore, files: [IndexedFile]) {
        do {
            let store = try await IndexStore(path, ledger: ledger)
            return (store, try await store.files(ledger: ledger))
        } catch {
            log.error("index.discarded", error)
            return (try await IndexStore(replacing: path, ledger: ledger), [])
        }
    }

    init(replacing path: String, ledger: Int) async throws {
        await offload { for suffix in ["", "-wal", "-shm"] { unlink(path + suffix) } }
        try await self.init(path, ledger: ledger)
    }

    private init(_ path: String, ledger: Int) async throws {
        let connect = { try await Database(path: path, migrations: [IndexSchema.tables], isDurable: false) }
        (writer, outlines, queries) = try await (connect(), connect(), connect())
        try await writer.write { try $0.execute("UPDATE progress SET ledger = ? WHERE ledger IS NULL", [ledger]) }
    }

    package func outline(of file: IndexedFile) async throws -> (rows: [OutlineRow], mark: ReadMark)? {
        try await outlines.snapshot { connection in
            // The indexer may have moved on since `file` was looked up.
            let sql = "SELECT \(IndexedFile.columns), id FROM files WHERE name = ?"
            guard let current = try connection.query(sql, [file.name.path], map: IndexedFile.init).first else {
                return nil
            }
            return (try connection.outline(ofFile: current.id), current.mark)
        }
    }

    /// Whether most of the search index is about passages that are gone.
    func isMostlyStale() async throws -> Bool {
        let sql = "SELECT highest_id - lowest_id > 2 * (SELECT count(*) FROM passages) + 100000 FROM progress"
        return try await queries.read { try $0.query(sql) { $0.int(0) } } == [1]
    }

    /// Marks the initial fill as complete. Whatever is added later ranks as more recent than all earlier entries.
    func noteFilled() async throws {
        try await writer.write { try $0.execute("UPDATE progress SET is_filled = 1 WHERE NOT is_filled") }
    }

    package func close() async {
        for database in [outlines, queries, writer] { await database.close() }
    }

    private struct OtherFormat: Error {}

    private func files(ledger: Int) async throws -> [IndexedFile] {
        try await writer.read { connection in
            let format = try connection.query("SELECT format FROM progress WHERE ledger = ?", [ledger]) { $0.int(0) }
            guard format == [IndexSchema.format] else { throw OtherFormat() }
            return try connection.query("SELECT \(IndexedFile.columns), id FROM files", map: IndexedFile.init)
        }
    }
}

extension Connection {
    package func outline(ofFile id: Int) throws -> [OutlineRow] {
        let size = try query("SELECT sum(length(rows)) FROM outlines WHERE file = ?", [id]) { $0.int(0) }.first ?? 0
        var rows: [OutlineRow] = []
        // Reserve extra capacity: doubling a huge outline for its next row would briefly triple its memory.
        rows.reserveCapacity(size / MemoryLayout<OutlineRow>.stride * 9 / 8)
        _ = try query("SELECT rows FROM outlines WHERE file = ? ORDER BY rowid", [id]) {
            rows += [OutlineRow](packed: $0.bytes(0))
        }
        return rows
    }
}
