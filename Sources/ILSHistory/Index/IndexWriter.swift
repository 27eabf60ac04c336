import ClaudeCode
import Database
import ILSCore
import ILSShared

/// Writes the results of transcript reads to the index, inside one transaction.
struct IndexWriter {
    private let connection: Connection
    private let firstPassageID: Int
    private var texts: [String] = []

    /// `readings` are ordered newest first. Returns the updated files, with nil for one that is gone.
    static func write(_ readings: [FileReading], with connection: Connection) throws -> [(TranscriptName, IndexedFile?)]
    {
        let count = readings.reduce(0) { $0 + ($1.digest?.passages.count ?? 0) }
        // A new index is filled from the newest file back, so then each batch is older than the last.
        let reserve = """
            UPDATE progress SET lowest_id = lowest_id - ?1 * (1 - is_filled), highest_id = highest_id + ?1 * is_filled
            RETURNING iif(is_filled, highest_id - ?1, lowest_id)
            """
        let first = try connection.query(reserve, [count]) { $0.int(0) }.first ?? 0
        var writer = IndexWriter(connection, firstPassageID: first)
        let files = try readings.reversed().map { ($0.name, try writer.write($0)) }
        // Insert all texts together: almost any other statement in between makes FTS5 write out a tiny segment.
        for (id, text) in zip(first..., writer.texts) where !text.isEmpty {
            try connection.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", [id, text])
        }
        return files
    }

    private init(_ connection: Connection, firstPassageID: Int) {
        (self.connection, self.firstPassageID) = (connection, firstPassageID)
    }

    private mutating func write(_ reading: FileReading) throws -> IndexedFile? {
        let previous = reading.digest?.startsOver == false ? reading.known : nil
        if let known = reading.known, previous == nil { try remove(known.id) }
        guard var digest = reading.digest else { return nil }
        let id =
            try previous?.id ?? connection.query("SELECT ifnull(max(id), 0) + 1 FROM files") { $0.int(0) }.first ?? 1
        var outline = try previous.map { try storedOutline(of: $0.id, onlyItsEnd: digest.hasMore) } ?? []
        outline += digest.rows
        digest.adoptSummary(in: outline)
        if !digest.rows.isEmpty {
            try connection.execute("INSERT INTO outlines VALUES (?, ?)", [id, digest.rows.packed])
        }
        try addEdits(of: digest, to: id)
        try addPassages(of: digest, outline: outline, to: id)
        var counts = previous?.counts ?? IndexedFile.Counts()
        if digest.hasMore {
            counts.messages += Branch(of: digest.rows).slots.count
        } else {
            counts = try count(outline, of: id, isSubagent: reading.name.isSubagent, before: counts)
        }
        let file = IndexedFile(
            id: id, name: reading.name, isOnlyKept: reading.isOnlyKept, mark: digest.mark, facts: digest.facts,
            counts: counts)
        let places = String(repeating: ", ?", count: file.values.count)
        try connection.execute("REPLACE INTO files VALUES (?\(places))", [id] + file.values)
        return file
    }

    private func remove(_ id: Int) throws {
        try connection.execute("DELETE FROM files WHERE id = ?", [id])
        for table in ["outlines", "passages", "edits"] {
            try connection.execute("DELETE FROM \(table) WHERE file = ?", [id])
        }
    }

    private func storedOutline(of id: Int, onlyItsEnd: Bool) throws -> [OutlineRow] {
        guard onlyItsEnd else { return try connection.outline(ofFile: id) }
        let sql = "SELECT rows FROM outlines WHERE file = ? ORDER BY rowid DESC LIMIT 1"
        return try connection.query(sql, [id]) { [OutlineRow](packed: $0.bytes(0)) }.first ?? []
    }

    private mutating func addPassages(of digest: TranscriptDigest, outline: [OutlineRow], to file: Int) throws {
        for passage in digest.passages {
            let place = digest.place(of: passage, in: outline)
            let time = Int(passage.date.timeIntervalSince1970)
            try connection.execute(
                "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, 0)",
                [firstPassageID + texts.count, file, place.lowerBound, place.count, time, passage.kind.rawValue])
            texts.append(passage.text)
        }
    }

    /// Call it before the digest's passages are added.
    private func addEdits(of digest: TranscriptDigest, to file: Int) throws {
        for edit in digest.edits {
            let path = edit.path.utf8.first == UInt8(ascii: "/") ? edit.path : edit.path.replacing("\\", with: "/")
            try connection.execute(
                "REPLACE INTO edits VALUES (?, ?, ?, ?, ?)",
                [file, edit.call.value, firstPassageID + texts.count + edit.passage, Folder(path: path).name, path])
        }
        for call in digest.failedCalls {
            try connection.execute("DELETE FROM edits WHERE file = ? AND call = ?", [file, call.value])
        }
    }

    /// Also hides from search what is no longer on the current branch.
    private func count(
        _ outline: [OutlineRow], of file: Int, isSubagent: Bool, before: IndexedFile.Counts
    ) throws -> IndexedFile.Counts {
        let branch = Branch(of: outline, thread: isSubagent ? .subagent : .main)
        let abandoned = branch.abandonedOffsets(in: outline)
        if abandoned.count != before.abandoned {
            try connection.execute(
                "UPDATE passages SET is_abandoned = start IN (SELECT value FROM json_each(?)) WHERE file = ?",
                [JSONColumn(abandoned), file])
        }
        return IndexedFile.Counts(messages: branch.slots.count, abandoned: abandoned.count)
    }
}
