import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Protects transcripts and their side folders from Claude Code's clean-up by keeping copies.
///
/// It owns the "keep all transcripts" preference and the sweep that applies a change of it. Calls interleave at every
/// `await`. `disk` serializes keeping, dropping and restoring copies; `recoverDisplaced` does not take it.
package actor TranscriptRetention {
    private let library: TranscriptLibrary
    private let database: StateDatabase
    private let log: Log
    private let copies: RetainedCopies
    /// Prevents two jobs from writing the same copy at once.
    private let disk = AsyncLock()
    private let displacements = ChangeSignal()
    /// Nil until the user has chosen.
    private var choice: Bool?
    private var keepsAll: Bool { choice == true }
    private var sweep: Task<Void, Never>?

    init(library: TranscriptLibrary, database: StateDatabase, log: Log) async throws {
        self.library = library
        self.database = database
        self.log = log
        copies = RetainedCopies(folders: library.folders) { [displacements] in displacements.post() }
        choice = try await database.query("SELECT value FROM preferences WHERE name = 'keepAllTranscripts'") {
            $0.int(0) == 1
        }.first
    }

    package var preferences: Preferences {
        var preferences = Preferences(keepAllTranscripts: keepsAll)
        let (files, wanted) = (library.catalog.files { _ in true }, wantedIDs())
        preferences.asksToKeep = choice == nil && files.contains { !$0.isSubagent && !wanted.contains($0.claudeID) }
        preferences.transcriptBytes = files.reduce(0) { $0 + $1.mark.size }
        return preferences
    }

    package var hasChosen: Bool { choice != nil }

    package func update(_ change: Preferences) async throws -> Preferences {
        guard let wanted = change.keepAllTranscripts, wanted != choice else { return preferences }
        try await database.execute("REPLACE INTO preferences VALUES ('keepAllTranscripts', ?)", [wanted])
        choice = wanted
        sweep?.cancel()
        sweep = Task { await bringUpToDate(library.catalog.files { _ in true }, dropsOthers: true) }
        return preferences
    }

    /// Follows the index until its task is cancelled.
    package func run() async {
        await bringUpToDate(library.catalog.files { _ in true })
        for await files in library.indexer.updates { await bringUpToDate(files) }
        sweep?.cancel()
    }

    /// Passes each displaced transcript to `insert`, now and whenever there is another, until its task is cancelled.
    /// The `.old` file is deleted last, so that the next server retries after a crash.
    package func recoverDisplaced(_ insert: @Sendable (DisplacedTranscript) async throws -> Void) async {
        var news = displacements.listen().makeAsyncIterator()
        repeat {
            for earlier in await offload({ [copies] in copies.displaced() }) {
                do {
                    try await offload { try Files.mirror(earlier.path, to: earlier.newPath) }
                    try await insert(earlier)
                    await offload { Files.discard(earlier.path) }
                } catch {
                    log.error("transcript.recover", error, ["session": earlier.originalID])
                }
            }
        } while await news.next(isolation: self) != nil
    }

    /// Returns once the session's transcripts have been copied or, if it is not to be retained, their copies dropped.
    package func keep(_ record: SessionRecord) async throws {
        let ids = Set(record.segments.map(\.claudeID))
        var names = library.catalog.files { $0.isSubagent && ids.contains($0.claudeID) && $0.name.sideFolder == nil }
            .map(\.name)
        for id in ids { if let name = await library.name(of: id, startedIn: record.path) { names.append(name) } }
        let isWanted = keepsAll || !wantedIDs().isDisjoint(with: ids)
        try await onDisk { [names] in for name in names { if isWanted { try $0.keep(name) } else { $0.drop(name) } } }
    }

    /// Makes sure that the CLI finds a transcript, and does not delete it for its age as it starts.
    package func revive(_ claudeID: String, startedIn folder: String) async throws {
        guard let name = await library.name(of: claudeID, startedIn: folder) else { return }
        try await onDisk { try $0.revive(name) }
    }

    /// Deletes ILS's copies of these transcripts and their subagents'. Claude Code's are deleted too, or else hidden.
    package func erase(_ claudeIDs: Set<String>, inClaudesFolder: Bool) async throws {
        let folders = library.folders
        // Before version 2, a subagent's file lay beside its session's, and only its rows say whose it is.
        let beside = Set(library.catalog.files { claudeIDs.contains($0.claudeID) }.map(\.name))
        let find = { @Sendable (root: String) in
            TranscriptName.find(in: "", below: root) { _, _, _ in }.filter {
                beside.contains($0.name) || claudeIDs.contains($0.name.sessionID ?? "")
            }
        }
        try await folders.erased.add(offload { find(folders.claude) })
        try await onDisk { copies in
            for earlier in copies.displaced() where claudeIDs.contains(earlier.originalID) {
                Files.discard(earlier.path)
            }
            for root in [folders.kept] + (inClaudesFolder ? [folders.claude] : []) {
                for (name, _) in find(root) {
                    if root == folders.claude, let plan = try? Transcript(path: "\(root)/\(name.path)").planName() {
                        Files.discard("\(root)/../plans/\(plan).md")
                    }
                    for path in [name.path, name.noteOfSubagent, name.sideFolder].compactMap(\.self) {
                        try Files.remove("\(root)/\(path)")
                    }
                }
            }
        }
    }

    private func wantedIDs() -> Set<String> {
        Set(library.catalog.records.filter(\.isKept).flatMap { $0.segments.map(\.claudeID) })
    }

    private func bringUpToDate(_ files: [IndexedFile], dropsOthers: Bool = false) async {
        let wanted = wantedIDs()
        for file in files where !file.isOnlyKept && !Task.isCancelled {
            do {
                if keepsAll || wanted.contains(file.claudeID) {
                    try await onDisk { try $0.keep(file.name) }
                } else if dropsOthers, !wantedIDs().contains(file.claudeID) {
                    try await onDisk { $0.drop(file.name) }
                }
            } catch {
                log.error("transcript.keep", error, ["session": file.claudeID])
            }
        }
    }

    private func onDisk(_ work: @escaping @Sendable (RetainedCopies) throws -> Void) async throws {
        do {
            try await disk.withLock { try await offload { [copies] in try work(copies) } }
        } catch {
            throw APIError(.conflict, "The session’s transcript could not be kept or put back. \(error)")
        }
    }
}
