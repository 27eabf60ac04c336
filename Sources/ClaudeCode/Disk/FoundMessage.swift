import HostSystem
import ILSShared

/// The message that a search result refers to.
package struct FoundMessage: Sendable {
    package let id: String
    package let text: String

    /// Reads a tool's output, as far as it is searched. Nil if the file has changed there. Blocks the calling thread.
    package static func outputs(at places: [Range<Int>], in path: String) -> [FoundMessage?] {
        let (file, transcript) = (try? TranscriptFile(path), Transcript(path: path))
        return places.map { place in
            guard let record = try? file?.record(at: place), let entry = Entry(record, outputLimit: Entry.searchLimit)
            else { return nil }
            let outputs = entry.blocks.compactMap { block -> String? in
                guard case .toolResult(let result) = block else { return nil }
                return transcript.wholeOutput(of: result, limit: Entry.searchLimit)
            }
            let text = outputs.joined(separator: "\n")
            return FoundMessage(
                id: entry.id, text: Array(text.utf8).position(of: [0x1B]) == nil ? text : withoutColours(text))
        }
    }

    private init(id: String, text: String) { (self.id, self.text) = (id, text) }

    /// The `m` that ends a colour's escape sequence would become part of the next word.
    private static func withoutColours(_ text: String) -> String {
        let parts = text.utf8.split(separator: 0x1B, omittingEmptySubsequences: false)
        let plain = parts.dropFirst().map {
            $0.first == UInt8(ascii: "[") ? $0.dropFirst().drop { $0 < 0x40 }.dropFirst() : $0
        }
        return String(decoding: (parts.prefix(1) + plain).joined(), as: UTF8.self)
    }

    /// Reads the message from the byte range that a digest recorded. Nil if the file has changed there.
    /// Blocks the calling thread.
    package init?(at place: Range<Int>, in path: String) {
        var entries: [Entry] = []
        _ = try? TranscriptFile(path).read(from: place.lowerBound, budget: place.count) { found, record in
            guard place.contains(found.lowerBound), let entry = record.flatMap({ Entry($0, outputLimit: 0) }) else {
                return
            }
            if entries.isEmpty ? found.lowerBound == place.lowerBound : entry.replyID == entries[0].replyID {
                entries.append(entry)
            }
        }
        guard let first = entries.first else { return nil }
        (id, text) = (first.id, entries.map(\.searchableText).joined(separator: "\n"))
    }
}
