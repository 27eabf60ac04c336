/// The message that a search result refers to.
package struct FoundMessage: Sendable {
    package let id: String
    package let text: String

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
