import ClaudeCode
import Foundation
import HostSystem
import ILSCore

/// The transcripts of erased sessions that Claude Code still has. ILS ignores each until something is written to it.
final class ErasedTranscripts: Sendable {
    private let database: StateDatabase
    private let times: Locked<[Int: Date]>

    init(database: StateDatabase) async throws {
        self.database = database
        let rows = try await database.query("SELECT name_key, erased_at FROM erased_transcripts") {
            ($0.int(0), $0.date(1))
        }
        times = Locked(Dictionary(uniqueKeysWithValues: rows))
    }

    func hides(_ name: TranscriptName, _ file: Files.Info) -> Bool {
        times.withLock { $0.isEmpty ? nil : $0[RowKey(name.path).value] }.map { file.modifiedAt <= $0 } == true
    }

    /// Each file is hidden for as long as it is no newer than it is now.
    func add(_ files: [(name: TranscriptName, info: Files.Info)]) async throws {
        for (name, info) in files {
            // The stored time is rounded.
            let (key, time) = (RowKey(name.path).value, info.modifiedAt + 0.001)
            try await database.execute("REPLACE INTO erased_transcripts VALUES (?, ?)", [key, time])
            times.withLock { $0[key] = time }
        }
    }
}
