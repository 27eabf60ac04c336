import Foundation
import HostSystem
import ILSShared

/// A transcript file, followed as it grows. Only its outline is in memory; text is read when it is asked for.
/// Whatever touches the file blocks.
package struct Transcript: Sendable {
    package private(set) var path: String
    package private(set) var rows: [OutlineRow]
    private var mark: ReadMark

    /// Given an earlier outline and its mark, reading resumes from that mark.
    package init(path: String, rows: [OutlineRow] = [], mark: ReadMark = ReadMark()) {
        self.path = path
        self.rows = rows
        self.mark = mark
    }

    /// Where the CLI keeps this session's subagents and long outputs.
    package var sideFolder: String { String(path.dropLast(".jsonl".count)) }

    package func isUpToDate(at path: String, with file: Files.Info) -> Bool {
        path == self.path && mark.isUpToDate(with: file)
    }

    /// Reads what was appended since the last call, or starts over if the file was rewritten. With `newPath`, the
    /// file is now found there.
    package mutating func refresh(from newPath: String? = nil) throws {
        path = newPath ?? path
        let file = try TranscriptFile(path)
        if try !file.continues(mark) { self = Transcript(path: path) }
        var added: [OutlineRow] = []
        mark = try file.read(from: mark.offset) { place, fields in
            guard let fields else { return added.append(OutlineRow(tooLongAt: place.lowerBound)) }
            if let row = OutlineRow(fields, entry: Entry(fields, outputLimit: 0), at: place) { added.append(row) }
        }
        if rows.isEmpty { rows = added } else { rows += added }
    }

    /// The entries of each message. A message that a rewrite of the file has removed has none.
    package func entries(
        of slots: some Sequence<Branch.Slot>, on branch: Branch, outputLimit: Int = Entry.outputLimit
    ) throws -> [[Entry]] {
        let file = try TranscriptFile(path)
        let date = mark.modifiedAt
        return try slots.map { slot in
            try rows(of: slot, on: branch).compactMap { row in
                if row.traits.contains(.tooLong) {
                    return Entry(skippedLine: OutlineRow.idOfSkippedLine(at: row.offset), at: date)
                }
                let entry = try file.record(at: row.place).flatMap { Entry($0, outputLimit: outputLimit, date: date) }
                return entry.map { RowKey($0.rowID) } == row.key ? entry : nil
            }
        }
    }

    func rows(of slot: Branch.Slot, on branch: Branch) -> [OutlineRow] {
        let group = rows[Int(slot.first)].group
        return (Int(slot.first)...Int(slot.last)).filter { branch.includes[$0] && rows[$0].group == group }.map {
            rows[$0]
        }
    }

    package func hasRow(_ id: String) -> Bool { rows.contains { [key = RowKey(id)] in $0.key == key } }
}
