import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Every session on the machine, in memory: ILS's records, the indexed transcripts, and who has which open.
package final class SessionCatalog: Sendable {
    private struct State {
        var records: [String: SessionRecord] = [:]
        var filesByName: [TranscriptName: IndexedFile] = [:]
        var filesByID: [Int: IndexedFile] = [:]
        /// By Claude's id. A session that was copied to another project has more than one.
        var transcripts: [String: [IndexedFile]] = [:]
        var holders: [String: SessionHolder] = [:]
        /// The id of the record that each transcript belongs to.
        var owners: [String: String] = [:]
        /// A cache, which every change sets to nil.
        var listings: (current: [SessionListing], trash: [SessionListing])?
        var projectIDs: [String: String] = [:]
        /// The project's path for each folder that has been looked at on disk.
        var projectPaths: [String: String] = [:]
        /// The latest runs of its project's commands, by session.
        var runs: [String: [CommandRun.Kind: CommandRun]] = [:]
        /// What each working session does at present.
        var steps: [String: String] = [:]
        var hasSchedules = false
    }

    package let changes: ChangeSignal
    private let state = Locked(State())

    init(changes: ChangeSignal) { self.changes = changes }

    package func update(_ record: SessionRecord) {
        change { state in
            for id in state.records[record.id]?.ownClaudeIDs ?? [] { state.owners[id] = nil }
            for id in record.ownClaudeIDs { state.owners[id] = record.id }
            state.records[record.id] = record
        }
    }

    /// Nil removes a file.
    package func update(_ files: [(TranscriptName, IndexedFile?)]) {
        change { state in
            // A new file may have reused the id of a deleted one, so all removals come before any insertion.
            for case let old? in files.map({ state.filesByName.removeValue(forKey: $0.0) }) {
                if state.filesByID[old.id] === old { state.filesByID[old.id] = nil }
                state.transcripts[old.claudeID]?.removeAll { $0 === old }
                if state.transcripts[old.claudeID]?.isEmpty == true { state.transcripts[old.claudeID] = nil }
            }
            for case (let name, let file?) in files {
                (state.filesByName[name], state.filesByID[file.id]) = (file, file)
                if !file.isSubagent { state.transcripts[file.claudeID, default: []].append(file) }
            }
        }
    }

    func forgetFiles() { change { ($0.filesByName, $0.filesByID, $0.transcripts) = ([:], [:], [:]) } }

    /// Returns the ids whose holder or its status changed.
    package func update(holders: [String: SessionHolder]) -> Set<String> {
        let old = state.withLock { $0.holders }
        let changed = Set(old.keys).union(holders.keys).filter { old[$0] != holders[$0] }
        if !changed.isEmpty { change { $0.holders = holders } }
        return changed
    }

    var fileCount: Int { state.withLock { $0.filesByName.count } }
    package func file(named name: TranscriptName) -> IndexedFile? { state.withLock { $0.filesByName[name] } }
    package func file(withID id: Int) -> IndexedFile? { state.withLock { $0.filesByID[id] } }
    package func files(where fits: (IndexedFile) -> Bool) -> [IndexedFile] {
        state.withLock { Array($0.filesByName.values) }.filter(fits)
    }
    package func transcript(of claudeID: String) -> IndexedFile? {
        state.withLock { Self.newest($0.transcripts[claudeID]) }
    }
    package func holder(of claudeID: String) -> SessionHolder? { state.withLock { $0.holders[claudeID] } }
    package var records: [SessionRecord] { state.withLock { Array($0.records.values) } }
    package func storedRecord(_ id: String) -> SessionRecord? { state.withLock { $0.records[id] } }

    /// Whether anything works, waits for an answer, or waits for its time.
    package var hasWork: Bool {
        state.withLock {
            $0.hasSchedules || $0.runs.values.contains { $0.values.contains { $0.status == .running } }
                || $0.holders.values.contains(where: \.status.isBusy)
                || $0.records.values.contains(where: \.hasWork)
        }
    }

    package var recordsWithWork: [SessionRecord] { state.withLock { $0.records.values.filter(\.hasWork) } }

    package func update(hasSchedules: Bool) { change { $0.hasSchedules = hasSchedules } }

    package func update(_ run: CommandRun, as kind: CommandRun.Kind, of sessionID: String) {
        change { $0.runs[sessionID, default: [:]][kind] = run }
    }

    /// It changes no list's order, so the cached lists stay.
    package func update(step: String?, of sessionID: String) {
        let hasChanged = state.withLock { state in
            defer { state.steps[sessionID] = step }
            return state.steps[sessionID] != step
        }
        if hasChanged { changes.post() }
    }

    package var unreadIDs: [String] {
        state.withLock { $0.records.values.filter { $0.outcome.isUnread && $0.deletedAt == nil }.map(\.id) }
    }

    /// The id of the session that a transcript belongs to.
    package func owner(of claudeID: String) -> String { state.withLock { $0.owners[claudeID] ?? claudeID } }

    /// Like `owner(of:)`, but nil if that session is in the trash or does not exist.
    func listedSession(holding claudeID: String) -> String? {
        state.withLock { state in
            guard let owner = state.owners[claudeID] else { return state.transcripts[claudeID] == nil ? nil : claudeID }
            let record = state.records[owner]
            return record?.deletedAt == nil && record?.segments.contains { $0.claudeID == claudeID } == true
                ? owner : nil
        }
    }

    package func session(_ id: String) -> Session? {
        (storedRecord(id) ?? transcript(of: id).flatMap { SessionRecord(terminal: id, facts: $0.facts) }).map(session)
    }

    /// The record, combined with its transcript and the status of any external process.
    package func session(of record: SessionRecord) -> Session {
        let (file, holder, runs) = state.withLock { state in
            (Self.latestTranscript(of: record, in: state), state.holders[record.claudeID], state.runs[record.id])
        }
        var session = record.session(transcript: file, holder: holder)
        let project = projectPath(of: record.path)
        (session.projectId, session.projectName) = (projectID(of: project), Folder(path: project).name)
        if record.status.isBusy { session.step = state.withLock { $0.steps[record.id] } }
        session.isInWorktree = project == record.path ? nil : true
        (session.check, session.setup) = (runs?[.check], runs?[.setup].flatMap { $0.status == .passed ? nil : $0 })
        return session
    }

    /// Newest first.
    package var listings: (current: [SessionListing], trash: [SessionListing]) {
        state.withLock { state in
            let listings = state.listings ?? Self.listings(in: state)
            state.listings = listings
            return listings
        }
    }

    /// Claude's ids of the transcripts of a project's sessions.
    func claudeIDs(in path: String) -> [String] {
        let listings = listings.current
        let folders = Set(listings.map(\.path)).filter { projectPath(of: $0) == path }
        return listings.filter { folders.contains($0.path) }.flatMap { $0.record?.ownClaudeIDs ?? [$0.id] }
    }

    /// The project that a session's folder belongs to: the folder itself, or for a worktree the main checkout. A worktree
    /// outside `.claude/worktrees` is recognised only after `findProjects`.
    package func projectPath(of folder: String) -> String {
        state.withLock { $0.projectPaths[folder] } ?? ProjectFolder.mainPath(ofWorktreePath: folder) ?? folder
    }

    /// Looks on disk, once for each folder, whether it is in a worktree.
    package func findProjects(of folders: Set<String>, home: String) async {
        let new = state.withLock { state in folders.filter { state.projectPaths[$0] == nil } }
        guard !new.isEmpty else { return }
        let found = await offload {
            new.map { ($0, ProjectFolder.mainPath(ofWorktreePath: $0) ?? ProjectFolder($0, home: home).mainPath ?? $0) }
        }
        state.withLock { $0.projectPaths.merge(found) { $1 } }
    }

    /// `path` is a project's own.
    package func projectID(of path: String) -> String {
        state.withLock { state in
            let id = state.projectIDs[path] ?? ProjectService.id(of: path)
            state.projectIDs[path] = id
            return id
        }
    }

    private func change(_ edit: (inout State) -> Void) {
        state.withLock { state in
            edit(&state)
            state.listings = nil
        }
        changes.post()
    }

    private static func listings(in state: State) -> (current: [SessionListing], trash: [SessionListing]) {
        let own = state.records.values.compactMap { record in
            SessionListing(
                record, transcript: latestTranscript(of: record, in: state),
                isLive: state.holders[record.claudeID] != nil)
        }
        let others = state.transcripts.compactMap { id, files -> SessionListing? in
            guard state.owners[id] == nil, state.records[id] == nil, let file = newest(files) else { return nil }
            return SessionListing(file, isLive: state.holders[id] != nil)
        }
        return (
            SessionListing.newestFirst(own.filter { !$0.isDeleted } + others),
            SessionListing.newestFirst(own.filter(\.isDeleted))
        )
    }

    private static func latestTranscript(of record: SessionRecord, in state: State) -> IndexedFile? {
        record.segments.reversed().lazy.compactMap { newest(state.transcripts[$0.claudeID]) }.first
    }

    private static func newest(_ files: [IndexedFile]?) -> IndexedFile? {
        files?.max { $0.mark.modified < $1.mark.modified }
    }
}
