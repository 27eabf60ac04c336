import ClaudeCode
import HostSystem
import ILSShared

/// Shows the changes to the set-up, and takes them back.
package struct ConfigHistoryService: Sendable {
    let context: SetupContext
    let recorder: ChangeRecorder
    let commands: PluginCommands
    let skills: SkillIndex
    /// So that a double tap cannot undo twice.
    let undoLock = AsyncLock()

    /// Newest first, without diffs.
    package func list(_ window: Window) async throws -> Page<ConfigChange> {
        try await recorder.noticeOutsideChanges()
        return Page(of: try await recorder.store.all(), in: window)
    }

    package func change(_ id: String) async throws -> ConfigChange {
        let change = try await recorder.store.change(id)
        var entry = change.entry
        entry.diff = await offload { ChangeDiff.text(of: change.steps) }
        return entry
    }

    /// Returns the undo's own entry, which can be undone in turn. If nothing was left to do, the change itself.
    package func undo(_ id: String) async throws -> ConfigChange {
        try await undoLock.withLock {
            let (entry, steps) = try await recorder.store.change(id)
            guard entry.canUndo else {
                throw APIError(.conflict, entry.undoneAt == nil ? "This cannot be undone." : "This is undone already.")
            }
            let draft = ChangeDraft(entry.area, Self.summary(undoing: entry.summary), path: entry.path)
            // The CLI's commands come first, since they write settings that the other steps then put right.
            for case .plugins(let before, let after) in steps {
                try await commands.revert(from: after, to: before, as: draft)
            }
            for step in steps.reversed() { try await reverse(step, as: draft) }
            try await recorder.store.markUndone(entry.id)
            await skills.invalidate()
            await context.chat.reloadExtensions()
            context.changes.post()
            return try await change(draft.steps.withLock(\.isEmpty) ? entry.id : draft.entry.id)
        }
    }

    private func reverse(_ step: ChangeStep, as draft: ChangeDraft) async throws {
        switch step {
        case .file(let file, let before, let after):
            let reversal = FileReversal(file: file, before: before.map(Array.init), after: after.map(Array.init))
            try await recorder.edit(file, as: draft) { try reversal.apply(to: $0) }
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
