import Foundation
import ILSShared

extension Transcript {
    /// The reply or failure that the transcript ends with. Nil if it ends otherwise, as after a stop or a local
    /// command. It reads only the end of the file, and blocks.
    package func closingEntry() throws -> Entry? {
        let file = try TranscriptFile(path)
        var last: Entry?
        _ = try file.read(from: file.startOfTail) { _, row in
            if let row, !row.flag("isSidechain"), let entry = Entry(row, outputLimit: 0) { last = entry }
        }
        return last.flatMap { $0.failure != nil || ($0.replyID != nil && !$0.text.isEmpty) ? $0 : nil }
    }

    /// The name of its file in `plans`, without the extension. It reads only the end of the file, and blocks.
    package func planName() throws -> String? {
        let file = try TranscriptFile(path)
        var name: String?
        _ = try file.read(from: file.startOfTail) { _, row in
            // A row that a fork has copied names its parent's plan.
            if let row, let slug = row.string("slug"), row.object("message")?.string("role") == "assistant" {
                name = row.originalSessionID ?? row.string("sessionId") == row.string("sessionId") ? slug : nil
            }
        }
        return name?.wholeMatch(of: /[\w-]+/) == nil ? nil : name
    }

    /// Whether the CLI's own interface has written a message since then. It reads back to that time, and blocks.
    package func hasTerminalMessage(after date: Date) throws -> Bool {
        let file = try TranscriptFile(path)
        for shown in rows.reversed() where !shown.traits.isDisjoint(with: [.prompt, .reply]) {
            guard let row = try file.record(at: shown.place),
                let time = row.string("timestamp").flatMap(WireFormat.date)
            else { continue }
            guard time > date else { break }
            if row.string("entrypoint") == "cli" { return true }
        }
        return false
    }
}
