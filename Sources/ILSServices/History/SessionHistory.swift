import ClaudeCode
import HostSystem

/// Reads one session's transcripts, and afterwards only what is appended to them. Every method blocks.
final class SessionHistory: Sendable {
    private struct Cache {
        var transcripts: [String: Transcript] = [:]
        var segments: [SessionRecord.Segment] = []
        var conversation: Conversation?
    }

    private let home: ClaudeHome
    private let cache = Locked(Cache())

    init(home: ClaudeHome) { self.home = home }

    func conversation(of record: SessionRecord) throws -> Conversation {
        try cache.withLock { cache in
            try refresh(&cache, for: record)
            let conversation =
                cache.conversation
                ?? Conversation(
                    sessionID: record.id, segments: record.segments,
                    branches: record.segments.map { cache.transcripts[$0.claudeID]?.branch(upTo: $0.lastRow) ?? [] })
            cache.conversation = conversation
            return conversation
        }
    }

    /// How a new process takes up the session. Its id is a fresh one if a crash left a file without a conversation,
    /// which the CLI will neither resume nor write over.
    func start(of record: SessionRecord) throws -> (start: LaunchOptions.Start, claudeID: String) {
        try cache.withLock { cache in
            try refresh(&cache, for: record)
            let own = cache.transcripts[record.claudeID]
            if own?.branch().isEmpty == false { return (.resume(id: record.claudeID), record.claudeID) }
            let id = own == nil ? record.claudeID : Identifier.make()
            guard let parent = record.segments.dropLast().last, let row = parent.lastRow,
                cache.transcripts[parent.claudeID]?.branch(upTo: row).isEmpty == false
            else { return (.new(id: id), id) }
            return (.fork(of: parent.claudeID, atRow: row, id: id), id)
        }
    }

    func forget() { cache.withLock { $0 = Cache() } }

    private func refresh(_ cache: inout Cache, for record: SessionRecord) throws {
        if cache.segments != record.segments { (cache.segments, cache.conversation) = (record.segments, nil) }
        for id in record.segments.map(\.claudeID) {
            if let known = cache.transcripts[id], Files.info(known.path) == nil {
                (cache.transcripts[id], cache.conversation) = (nil, nil)
            }
            if cache.transcripts[id] == nil {
                cache.transcripts[id] = home.transcriptPath(of: id, startedIn: record.path).map(Transcript.init)
            }
            if try cache.transcripts[id]?.refresh() == true { cache.conversation = nil }
        }
    }
}
