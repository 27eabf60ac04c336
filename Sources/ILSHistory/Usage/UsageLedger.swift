import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// `usage.db`: every reply that ILS has ever seen, each once. Changes and reads take their turns in order.
package struct UsageLedger: Sendable {
    /// An index that was made with another ledger must be made again, since that fills the ledger.
    let id: Int
    let database: Database
    private let log: Log

    /// What to do if the file cannot be opened.
    package static let remedy =
        "Put a backup in its place, or move it away with its -wal file. ILS then counts the transcripts again, without those that are gone."

    init(path: String, log: Log) async throws {
        do {
            database = try await Database(path: path, migrations: LedgerSchema.migrations)
        } catch let error as DatabaseError {
            throw APIError(.unavailable, "\(error) \(Self.remedy)")
        }
        self.log = log
        id = try await database.read { try $0.query("SELECT id FROM ledger") { $0.int(0) }.first ?? 0 }
        change { try $0.priceWhatWasUnknown() }
    }

    /// Adds what a running `claude` has reported. It does not wait, and any later report has it.
    package func charge(_ amount: Double, to record: SessionRecord, model: String?, at date: Date) {
        change { try $0.charge(amount, to: record.claudeID, in: record.path, model: model, at: date) }
    }

    /// Their totals stay.
    package func removeNames(of claudeIDs: Set<String>) async throws {
        try await database.erasing {
            try $0.execute(
                "UPDATE sessions SET claude_id = NULL, title = NULL WHERE claude_id IN (SELECT value FROM json_each(?))",
                [JSONColumn(claudeIDs)])
        }
    }

    package func close() async { await database.close() }

    func add(_ readings: [FileReading]) async throws {
        try await database.write { connection in
            try LedgerWriter.write(with: connection) { writer in
                for reading in readings { if let digest = reading.digest { try writer.add(digest, of: reading.name) } }
            }
        }
    }

    private func change(_ work: @escaping @Sendable (inout LedgerWriter) throws -> Void) {
        database.enqueue({ try LedgerWriter.write(with: $0, work) }, onFailure: { log.error("usage.write", $0) })
    }
}
