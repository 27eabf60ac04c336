import ClaudeCode
import Database
import HostSystem
import ILSShared

/// Makes the output of tools searchable, a batch at a time. It is most of a history, so it follows the messages.
struct OutputIndexing: Sendable {
    private struct Output: Sendable {
        let id: Int
        let name: String
        let place: Range<Int>
    }

    let store: IndexStore
    let folders: TranscriptFolders

    private static let batchBytes = 4 << 20

    /// New output comes first, and then older output from the newest back. Returns false if there was none left.
    func indexBatch() async throws -> Bool {
        let outputs = try await store.writer.read { connection in
            let newer = try Self.outputs(
                "passages.id >= (SELECT outputs_to FROM progress) ORDER BY passages.id", with: connection)
            return try !newer.isEmpty
                ? newer
                : Self.outputs(
                    "passages.id < (SELECT outputs_from FROM progress) ORDER BY passages.id DESC", with: connection)
        }
        guard !outputs.isEmpty else { return false }
        let texts = await offload { read(outputs).sorted { $0.id < $1.id } }
        try await store.writer.write { connection in
            for (id, text) in texts {
                try connection.execute("INSERT INTO output_words (rowid, text) VALUES (?, ?)", [id, text])
            }
            try connection.execute(
                "UPDATE progress SET outputs_from = min(outputs_from, ?), outputs_to = max(outputs_to, ? + 1)",
                [texts.first?.id, texts.last?.id])
        }
        return true
    }

    private static func outputs(_ condition: String, with connection: Connection) throws -> [Output] {
        let sql = """
            SELECT passages.id, name, start, length FROM passages CROSS JOIN files ON files.id = file
            WHERE kind = 'output' AND \(condition) LIMIT 2000
            """
        return try connection.query(sql) {
            Output(id: $0.int(0), name: $0.string(1), place: $0.int(2)..<$0.int(2) + $0.int(3))
        }
    }

    /// Reads from the first on, until the batch is full. Output that is gone has no text.
    private func read(_ outputs: [Output]) -> [(id: Int, text: String)] {
        var (rest, texts, bytes) = (outputs[...], [(id: Int, text: String)](), 0)
        while bytes < Self.batchBytes, let name = rest.first?.name {
            // A few at a time, since each may stand for a megabyte in a file of its own.
            let run = rest.prefix(8).prefix { $0.name == name }
            let path = folders.locate(TranscriptName(stored: name))?.path ?? ""
            for (output, found) in zip(run, FoundMessage.outputs(at: run.map(\.place), in: path)) {
                texts.append((output.id, Words.withIdentifierParts(found?.text ?? "")))
                bytes += found?.text.utf8.count ?? 0
            }
            rest = rest.dropFirst(run.count)
        }
        return texts
    }
}
