import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// Changes that the user makes to the session itself.
extension ChatSession {
    func update(_ change: SessionChange) async throws -> Session {
        try await operations.withLock {
            try checkNotDeleted()
            if record.source == .ils { try await takeOnDeskSettings() }
            var changed = record
            if change.options != SessionOptions() { try checkWritable() }
            try changed.apply(change, on: context.settings)
            let changesPin = changed.isPinned != record.isPinned
            // A resumed conversation keeps its last model unless it is given another by name.
            if changed.options.model == nil, record.options.model != nil, record.messageCount > 0 {
                changed.options.model = await offload { [home = context.claudeHome] in home.preferredModel() }
            }
            try await tellProcess(changed.options)
            try await save { ($0.name, $0.options, $0.isPinned) = (changed.name, changed.options, changed.isPinned) }
            await updateLimits()
            if changesPin { try await context.keeper.keep(record) }
            return current
        }
    }

    /// Call it after a message that may have changed the model, so that the change shows and lasts.
    func adoptModel() async {
        await operations.withLock {
            if let model = try? await run?.process.currentModel() { edit { $0.options.model = model } }
        }
    }

    func moveToTrash() async throws {
        try await operations.withLock {
            try checkNotDeleted()
            try await save { $0.deletedAt = Date() }
            await close(because: "The session was deleted.")
        }
    }

    func restore() async throws -> Session {
        try await operations.withLock { try await save { $0.deletedAt = nil } }
        return current
    }

    /// Unlike `edit`, waits for the disk, and takes the change back if that fails.
    func save(_ change: (inout SessionRecord) -> Void) async throws {
        let before = record
        change(&record)
        do {
            try await context.store.save(record)
        } catch {
            record.name = before.name
            record.options = before.options
            record.deletedAt = before.deletedAt
            (record.source, record.isPinned) = (before.source, before.isPinned)
            (record.segments, record.retiredIDs) = (before.segments, before.retiredIDs)
            throw error
        }
        // A change made meanwhile may have reached the database ahead of this one.
        context.store.enqueueSave(record)
    }

    /// The model and the mode change at once. Other options need a new process, which the next message gets.
    private func tellProcess(_ options: SessionOptions) async throws {
        guard let process = run?.process else { return }
        var reachable = record.options
        reachable.model = options.model
        reachable.permissionMode = options.permissionMode
        if reachable != options, run?.backgroundTasks != 0 {
            throw APIError(
                .conflict, "This needs Claude Code to restart, which would end its background tasks. Stop them first.")
        }
        do {
            if options.model != record.options.model { try await process.setModel(options.model) }
            if let mode = options.permissionMode, mode != record.options.permissionMode {
                try await process.setPermissionMode(mode)
            }
            if reachable != options { run?.hasOldOptions = true }
        } catch {
            guard isAtRest else { throw APIError(.conflict, "This cannot change while Claude works. \(error)") }
            await endProcess()
        }
    }
}
