import ClaudeCode
import HostSystem
import ILSHistory

/// Reads one session's transcripts incrementally.
///
/// Reads are serialized, and each is used before the next begins, so an older one is never applied after a newer one.
/// The record is given as a closure, since it may change while a read waits for the lock.
final class TranscriptFollower: Sendable {
    private struct Cache {
        var transcripts: [String: (name: TranscriptName, transcript: Transcript)] = [:]
        var segments: [SessionRecord.Segment] = []
        var conversation: Conversation?
    }

    private let library: TranscriptLibrary
    private let cache = Locked(Cache())
    private let lock = AsyncLock()

    init(library: TranscriptLibrary) { self.library = library }

    func read<Value>(
        _ record: () async -> SessionRecord, isolation: isolated (any Actor)? = #isolation,
        then use: (Conversation) async throws -> Value
    ) async throws -> Value {
        try await lock.withLock { try await use(conversation(of: record())) }
    }

    /// Runs `work` while no read is under way.
    func betweenReads(isolation: isolated (any Actor)? = #isolation, _ work: () async throws -> Void) async rethrows {
        try await lock.withLock(work)
    }

    /// Frees what the next read can load again.
    func dropCache() async { await lock.withLock { cache.withLock { $0 = Cache() } } }

    private func conversation(of record: SessionRecord) async throws -> Conversation {
        for id in record.segments.map(\.claudeID) { await open(id, startedIn: record.path) }
        return try await offload { try self.cache.withLock { try self.refresh(&$0, for: record) } }
    }
    private func open(_ claudeID: String, startedIn folder: String) async {
        let known = cache.withLock { $0.transcripts[claudeID]?.name }
        if let known, await offload({ self.library.folders.locate(known) != nil }) { return }
        var found: (TranscriptName, Transcript)?
        if let name = await library.name(of: claudeID, startedIn: folder) {
            found = (name, await library.transcript(named: name))
        }
        if found != nil || known != nil {
            cache.withLock { ($0.transcripts[claudeID], $0.conversation) = (found, nil) }
        }
    }

    private func refresh(_ cache: inout Cache, for record: SessionRecord) throws -> Conversation {
        if cache.segments != record.segments { (cache.segments, cache.conversation) = (record.segments, nil) }
        for (id, name) in cache.transcripts.map({ ($0.key, $0.value.name) }) {
            guard let place = library.folders.locate(name),
                cache.transcripts[id]?.transcript.isUpToDate(at: place.path, with: place.info) == false
            else { continue }
            // Release the cached conversation first. It shares the outline, which would otherwise be copied on write.
            cache.conversation = nil
            try cache.transcripts[id]?.transcript.refresh(from: place.path)
        }
        let conversation = cache.conversation ?? Conversation(sessionID: record.id, parts: parts(of: record, in: cache))
        cache.conversation = conversation
        return conversation
    }

    private func parts(of record: SessionRecord, in cache: Cache) -> [Conversation.Part] {
        record.segments.enumerated().compactMap { index, segment in
            guard let transcript = cache.transcripts[segment.claudeID]?.transcript else { return nil }
            let branch = Branch(of: transcript.rows, upTo: segment.end(in: transcript).map { RowKey($0) })
            return Conversation.Part(segment: index, transcript: transcript, branch: branch)
        }
    }
}
