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
        /// The names of the files in each folder below `projects`.
        var namesByProject: [String: Set<TranscriptName>] = [:]
        /// It is brought up to date when it is read, for the ids in `outdated`.
        var table = ListingTable()
        /// Ids of sessions, and Claude's ids of transcripts.
        var outdated: Set<String> = []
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
            state.outdated.formUnion([record.id] + record.ownClaudeIDs + (state.records[record.id]?.ownClaudeIDs ?? []))
            for id in state.records[record.id]?.ownClaudeIDs ?? [] { state.owners[id] = nil }
            for id in record.ownClaudeIDs { state.owners[id] = record.id }
            state.records[record.id] = record
        }
    }

    func remove(_ record: SessionRecord) {
        change { state in
            for id in record.ownClaudeIDs { state.owners[id] = nil }
            (state.records[record.id], state.runs[record.id]) = (nil, nil)
            state.outdated.formUnion([record.id] + record.ownClaudeIDs)
        }
    }

    /// Nil removes a file.
    package func update(_ files: [(TranscriptName, IndexedFile?)]) {
        change { state in
            // A new file may have reused the id of a deleted one, so all removals come before any insertion.
            for case let old? in files.map({ state.filesByName.removeValue(forKey: $0.0) }) {
                state.outdated.insert(old.claudeID)
                state.namesByProject[old.name.project]?.remove(old.name)
                if state.filesByID[old.id] === old { state.filesByID[old.id] = nil }
                state.transcripts[old.claudeID]?.removeAll { $0 === old }
                if state.transcripts[old.claudeID]?.isEmpty == true { state.transcripts[old.claudeID] = nil }
            }
            for case (let name, let file?) in files {
                (state.filesByName[name], state.filesByID[file.id]) = (file, file)
                state.outdated.insert(file.claudeID)
                state.namesByProject[name.project, default: []].insert(name)
                if !file.isSubagent { state.transcripts[file.claudeID, default: []].append(file) }
            }
        }
    }

    func forgetFiles() { update(files { _ in true }.map { ($0.name, nil) }) }

    /// Returns the ids whose holder or its status changed.
    package func update(holders: [String: SessionHolder]) -> Set<String> {
        let old = state.withLock { $0.holders }
        let changed = Set(old.keys).union(holders.keys).filter { old[$0] != holders[$0] }
        if !changed.isEmpty {
            change {
                $0.holders = holders
                $0.outdated.formUnion(changed)
            }
        }
        return changed
    }

    var fileCount: Int { state.withLock { $0.filesByName.count } }
    package func file(named name: TranscriptName) -> IndexedFile? { state.withLock { $0.filesByName[name] } }
    package func file(withID id: Int) -> IndexedFile? { state.withLock { $0.filesByID[id] } }
    package func files(where fits: (IndexedFile) -> Bool) -> [IndexedFile] {
        state.withLock { Array($0.filesByName.values) }.filter(fits)
    }
    /// The transcripts in a folder below `projects`, or all of them for the empty path.
    func names(below folder: String) -> [TranscriptName] {
        guard let project = folder.split(separator: "/").first else {
            return state.withLock { Array($0.filesByName.keys) }
        }
        let prefix = (folder + "/").utf8
        return state.withLock { $0.namesByProject[String(project)]?.filter { $0.path.utf8.starts(with: prefix) } ?? [] }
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

    func reading<Value>(_ read: (ListingTable) -> Value) -> Value {
        state.withLock { state in
            // Sorting afresh is quicker than this many insertions.
            if state.outdated.count > 1000 {
                let ids = Set(state.records.keys).union(state.transcripts.keys)
                state.table = ListingTable(ids.compactMap { Self.listing(of: $0, in: state) })
            } else {
                for id in state.outdated.union(state.outdated.compactMap { state.owners[$0] }) {
                    state.table.set(id, to: Self.listing(of: id, in: state))
                }
            }
            state.outdated = []
            return read(state.table)
        }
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
        state.withLock(edit)
        changes.post()
    }

    private static func listing(of id: String, in state: State) -> SessionListing? {
        if let record = state.records[id] {
            return SessionListing(
                record, transcript: latestTranscript(of: record, in: state),
                isLive: state.holders[record.claudeID] != nil)
        }
        guard state.owners[id] == nil, let file = newest(state.transcripts[id]) else { return nil }
        return SessionListing(file, isLive: state.holders[id] != nil)
    }

    private static func latestTranscript(of record: SessionRecord, in state: State) -> IndexedFile? {
        record.segments.reversed().lazy.compactMap { newest(state.transcripts[$0.claudeID]) }.first
    }

    private static func newest(_ files: [IndexedFile]?) -> IndexedFile? {
        files?.max { $0.mark.modified < $1.mark.modified }
    }
}
