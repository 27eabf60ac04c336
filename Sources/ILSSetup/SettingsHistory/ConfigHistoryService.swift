import ClaudeCode
import HostSystem
import ILSChat
import ILSCore
import ILSShared

/// Lists the changes to Claude Code's configuration, and undoes them.
package struct ConfigHistoryService: Sendable {
    let merger: LineMerger
    let inspector: SetupInspector
    let chat: ChatService
    let changes: ChangeSignal
    let recorder: ChangeRecorder
    let commands: PluginCommands
    let skills: SkillIndex
    /// Serializes undos, so that a double tap cannot undo twice.
    let undoLock = AsyncLock()

    /// Newest first, without diffs.
    package func list(_ window: Window) async throws -> Page<ConfigChange> {
        try await recorder.noticeOutsideChanges()
        return Page(of: try await recorder.store.all().filter { $0.area != .devices }, in: window)
    }

    /// Like `list`, but also includes the devices that were added.
    package func activity(_ window: Window) async throws -> Page<ConfigChange> {
        try await recorder.noticeOutsideChanges()
        return Page(of: try await recorder.store.all(), in: window)
    }

    package func change(_ id: String, revealing: Bool = false) async throws -> ConfigChange {
        let (stored, steps) = try await recorder.store.change(id)
        var entry = stored
        entry.diff = await offload { ChangeDiff.text(of: steps, revealing: revealing) }
        if entry.canUndo,
            let plan = try? await UndoPlan(undoing: steps, madeAt: entry.createdAt, merger: merger),
            !plan.overwrites.isEmpty
        {
            entry.revision = await offload { plan.revision }
            entry.overwrites = await offload { ChangeDiff.text(of: plan.overwrites, revealing: revealing) }
        }
        return entry
    }

    /// Returns the undo's own entry, which can be undone in turn, or the original change if nothing was left to do.
    /// Later edits to the same files are preserved. If they cannot be, the undo is refused unless `seen` matches the
    /// change's `revision`, which proves that the user has seen them.
    package func undo(_ id: String, overwriting seen: String? = nil) async throws -> ConfigChange {
        try await undoLock.withLock {
            let (entry, steps) = try await recorder.store.change(id)
            guard entry.canUndo else {
                throw APIError(.conflict, entry.undoneAt == nil ? "This cannot be undone." : "This is undone already.")
            }
            let plan = try await UndoPlan(undoing: steps, madeAt: entry.createdAt, merger: merger)
            guard await offload({ plan.overwrites.isEmpty || plan.revision == seen }) else {
                throw APIError(
                    .conflict, "Undoing this would overwrite later edits. Open the change to see them first.")
            }
            try await expectUsableSettings(after: plan)
            let draft = ChangeDraft(entry.area, Self.summary(undoing: entry.summary), path: entry.path)
            // The CLI's commands come first, since they write settings that the other steps then correct.
            for case .plugins(let before, let after) in steps {
                try await commands.revert(from: after, to: before, as: draft)
            }
            for step in steps.reversed() { try await reverse(step, by: plan, as: draft) }
            try await recorder.store.markUndone(entry.id)
            await skills.invalidate()
            await chat.reloadExtensions()
            changes.post()
            return try await change(draft.steps.withLock(\.isEmpty) ? entry.id : draft.entry.id)
        }
    }

    /// Merging two versions that Claude Code accepts can produce one that it ignores.
    private func expectUsableSettings(after plan: UndoPlan) async throws {
        let error = { (bytes: [UInt8]) in
            try? await inspector.reading(of: JSONDocument(bytes).root).errors.first
        }
        for (file, bytes, sources) in plan.mixedSettings {
            guard let problem = await error(bytes), await error(sources[0]) == nil, await error(sources[1]) == nil
            else { continue }
            throw APIError(.conflict, "Undo the later changes to \(file.path) first. \(problem)")
        }
    }

    private func reverse(_ step: ChangeStep, by plan: UndoPlan, as draft: ChangeDraft) async throws {
        switch step {
        case .file(let file, let before, let after):
            let reversal = FileReversal(file: file, before: before.map(Array.init), after: after.map(Array.init))
            try await recorder.edit(file, as: draft) { current in
                guard let merge = plan.merges[file.path] else {
                    let outcome = try reversal.apply(to: current)
                    guard !outcome.overwritesLaterEdits || plan.expectsOverwrites else {
                        throw APIError(.conflict, "\(file.path) has just been edited. Open the change again.")
                    }
                    return outcome.bytes
                }
                try ConfigWriter.expect(ConfigWriter.revision(of: merge.current), of: current, at: file.path)
                return merge.merged
            }
        case .folder(let path, let keptAt, let isPresent):
            // After a deletion, a skill that stands there now is another one, which the user has not asked to lose.
            try await recorder.replaceFolder(path, with: keptAt, overwrite: isPresent, as: draft)
        case .plugins:
            break
        }
    }

    private static func summary(undoing summary: String) -> String {
        if summary.hasPrefix("Undid: ") { return "Redid: " + summary.trimmingPrefix("Undid: ") }
        return "Undid: " + summary.trimmingPrefix("Redid: ")
    }
}
