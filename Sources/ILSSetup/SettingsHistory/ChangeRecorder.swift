import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Applies every change to Claude Code's configuration and records the previous version in the settings history. It
/// also detects changes made outside ILS.
///
/// It owns the files' stamps and claims, and writes the history and the snapshots. `lock` serializes each edit, folder
/// move and scan across its awaits. It is not held between the steps of a draft, or while the `work` of `attributing`
/// runs, so other edits can interleave there.
package actor ChangeRecorder {
    let store: ChangeStore
    private let folder: DataFolder
    let home: ClaudeHome
    private let changes: ChangeSignal
    private let lock = AsyncLock()
    /// Each file's stamp when it was last compared with its snapshot.
    private var stamps: [String: FileStamp?] = [:]
    /// The files that a running `claude` command is expected to change, and the change that this belongs to.
    private var claims: [String: ChangeDraft] = [:]

    init(folder: DataFolder, database: StateDatabase, home: ClaudeHome, changes: ChangeSignal, clock: any TimeSource) {
        self.folder = folder
        self.home = home
        self.changes = changes
        store = ChangeStore(database: database, clock: clock)
    }

    func editJSON(
        _ file: ClaudeFile, as draft: ChangeDraft, _ change: @escaping @Sendable (inout JSONDocument) throws -> Void
    ) async throws {
        try await edit(file, as: draft, ConfigWriter.json(change))
    }

    /// An edit that changes nothing leaves no entry.
    func edit(_ file: ClaudeFile, as draft: ChangeDraft, _ edit: @escaping ConfigWriter.Edit) async throws {
        try await exclusively {
            // Take the snapshot first, so that it holds the old version if the server crashes during the edit.
            try await notice(file)
            let (old, new) = try await explainingErrors(of: file.path) { try await ConfigWriter.apply(edit, to: file) }
            guard old != new else { return }
            let (before, after) = try await offload { (try file.trackedPart(of: old), try file.trackedPart(of: new)) }
            try await compare(before.map { Data($0) }, withSnapshotOf: file)
            try await record(.file(file, before: before.map { Data($0) }, after: after.map { Data($0) }), to: draft)
            try await store.saveSnapshot(after.map { Data($0) }, of: file)
            stamps[file.path] = nil
        }
    }

    /// Moves `source` to `path`, or leaves `path` empty. What was there goes into the data folder.
    func replaceFolder(_ path: String, with source: String?, overwrite: Bool, as draft: ChangeDraft) async throws {
        try await exclusively {
            let isTaken = await offload { Files.exists(path) }
            guard isTaken || source != nil else { return }
            guard overwrite || !isTaken else { throw APIError(.conflict, "There is already a skill at \(path).") }
            let keptAt = isTaken ? "\(folder.removedSkills)/\(Identifier.make())" : nil
            try await record(.folder(path: path, keptAt: keptAt, isPresent: source != nil), to: draft)
            try await store.forget(.skill(in: path))
            stamps[ClaudeFile.skill(in: path).path] = nil
            do {
                try await explainingErrors(of: path) { try await offload { try Self.swap(path, source, keptAt) } }
            } catch {
                let isAsBefore = await offload { keptAt.map(Files.exists) != true }
                if isAsBefore { try await store.remove(draft.entry.id) }
                throw error
            }
        }
    }

    /// Whatever happens to these files during `work` becomes part of the draft.
    func attributing<Value: Sendable>(
        _ files: [ClaudeFile], to draft: ChangeDraft, _ work: @Sendable () async throws -> Value
    ) async throws -> Value {
        try await noticeChanges(to: files)
        for file in files { claims[file.path] = draft }
        defer { for file in files { claims[file.path] = nil } }
        do {
            let value = try await work()
            try await noticeChanges(to: files)
            return value
        } catch {
            try await noticeChanges(to: files)
            throw error
        }
    }

    package func add(_ step: ChangeStep?, to draft: ChangeDraft) async throws {
        try await exclusively { try await record(step, to: draft) }
    }

    /// Scans the user's own files, and every other file that has been opened through ILS.
    func noticeOutsideChanges() async throws {
        let own = [home.settings(at: .user), home.instructions(at: .user), home.state]
        try await noticeChanges(to: own + store.watchedFiles())
    }

    /// From now on these files are watched.
    func noticeChanges(to files: [ClaudeFile]) async throws {
        try await exclusively { for file in files { try await notice(file) } }
    }

    /// Runs `work` under the lock. The settings history is pruned only afterwards, or undoing its oldest entry would
    /// discard the folder that the undo restores.
    private func exclusively(_ work: () async throws -> Void) async throws {
        try await lock.withLock {
            try await work()
            try await store.dropOldest()
        }
    }

    private func record(_ step: ChangeStep?, to draft: ChangeDraft) async throws {
        if let step { draft.steps.withLock { $0.append(step) } }
        try await store.save(draft)
        changes.post()
    }

    private func notice(_ file: ClaudeFile) async throws {
        guard file.kind != .document else { return }
        let stamp = await offload { FileStamp(file.path) }
        guard stamps[file.path] != .some(stamp) else { return }
        let content: Data?
        do {
            content = try await offload { try file.trackedPart(of: file.read()).map { Data($0) } }
        } catch {
            // The error is reported to whoever requests the file. Its snapshot is kept until the file is fixed.
            return
        }
        try await compare(content, withSnapshotOf: file)
        stamps[file.path] = .some(stamp)
    }

    private func compare(_ content: Data?, withSnapshotOf file: ClaudeFile) async throws {
        guard file.kind != .document else { return }
        let snapshot = try await store.snapshot(of: file)
        guard snapshot != .some(content) else { return }
        if let snapshot {
            let draft = claims[file.path] ?? Self.outsideChange(to: file)
            try await record(.file(file, before: snapshot, after: content), to: draft)
        }
        try await store.saveSnapshot(content, of: file)
    }

    private static func outsideChange(to file: ClaudeFile) -> ChangeDraft {
        let (area, subject): (ConfigChange.Area, String) =
            switch file.kind {
            case .state, .projectServers: (.mcp, "MCP servers")
            case .skill: (.skills, "The skill \(Folder(path: Files.parent(of: file.path) ?? "").name)")
            case .installedPlugins: (.plugins, "Plugins")
            case .settings, .instructions, .document: (.settings, Folder(path: file.path).name)
            }
        return ChangeDraft(area, "\(subject) changed outside ILS", path: file.path, isOutside: true)
    }

    private static func swap(_ path: String, _ source: String?, _ keptAt: String?) throws {
        if let keptAt { try Files.move(path, to: keptAt) }
        do {
            if let source { try Files.move(source, to: path) }
        } catch {
            if let keptAt { try Files.move(keptAt, to: path) }
            throw error
        }
    }
    /// Adds a new device to the activity list.
    package func noteNewDevice(named name: String) async throws {
        try await add(nil, to: ChangeDraft(.devices, "Added the device \(name)", path: ""))

    }
}
