import ClaudeCode
import HostSystem
import ILSShared

/// Changes that the user makes to the session itself.
extension ChatSession {
    package func update(_ change: SessionChange) async throws -> Session {
        try await operations.withLock { lock in
            try checkNotDeleted()
            if change.isArchived == true, current.status.isBusy {
                throw APIError(.conflict, "Claude is still working, which would bring the session back. Stop it first.")
            }
            if record.source == .ils { try await adoptExternalSettings(lock) }
            if change.options != SessionOptions() { try checkWritable() }
            var options = try record.options(after: change, on: supervisor.settings)
            // A resumed conversation keeps its last model unless it is given another by name.
            if options.model == nil, record.options.model != nil, record.messageCount > 0 {
                options.model = await offload { [home = supervisor.settings.claudeHome] in home.preferredModel() }
            }
            if options.effort != record.options.effort { try await supervisor.claude.check(effort: options.effort) }
            try await tellProcess(options)
            let wasPinned = record.isPinned
            // The index may not have the last rows yet, so the present moment counts as activity too.
            let lastActive = max(clock.now, current.lastActiveAt)
            try await save { record in
                record.apply(change, options: options)
                if let isArchived = change.isArchived { record.archivedThrough = isArchived ? lastActive : nil }
            }
            await updateLimits()
            publishState()
            if record.isPinned != wasPinned { try await supervisor.retention.keep(record) }
            return current
        }
    }

    /// Keeps what a typed command has changed, which the next process would otherwise forget.
    func adoptEffect(of command: ClaudeProcess.OptionCommand) async {
        await operations.withLock { _ in
            if let change = try? await process?.claude.effect(of: command) { edit { change(&$0.options) } }
        }
    }

    func moveToTrash() async throws {
        try await operations.withLock { lock in
            try checkNotDeleted()
            try await save { $0.deletedAt = clock.now }
            await close(because: "The session was deleted.", lock)
            for kind in CommandRun.Kind.allCases { await git.checks.stop(kind, in: id) }
        }
    }

    package func restore() async throws -> Session {
        try await operations.withLock { _ in
            guard !isShutDown else {
                throw APIError(.conflict, "This session is being erased, or the server is stopping.")
            }
            try await save { $0.deletedAt = nil }
        }
        return current
    }

    /// From then on it cannot be restored.
    func retireIfDeleted() async -> Bool {
        await operations.withLock { _ in
            isShutDown = isShutDown || record.deletedAt != nil
            return record.deletedAt != nil
        }
    }

    /// Removes a session that has accepted no message, and says whether it did.
    func discardIfUnused() async throws -> Bool {
        try await operations.withLock { lock in
            guard record.firstPrompt == nil, record.messageCount == 0, live.messages.isEmpty else { return false }
            await close(because: "The message was refused.", lock)
            isShutDown = true
            try await store.erase([record])
            return true
        }
    }

    /// The model, the mode, the effort and fast mode change at once. Other options need a new process, which the next message gets.
    private func tellProcess(_ options: SessionOptions) async throws {
        guard let claude = process?.claude else { return }
        var reachable = record.options
        reachable.model = options.model
        reachable.permissionMode = options.permissionMode
        (reachable.effort, reachable.fastMode) = (options.effort, options.fastMode)
        reachable.continuesAfterLimit = options.continuesAfterLimit
        if reachable != options, turn.hasBackgroundTasks || !record.jobs.isEmpty {
            let work = turn.hasBackgroundTasks ? "background tasks" : "scheduled jobs"
            throw APIError(
                .conflict, "This needs Claude Code to restart, which would end its \(work). Stop them first.")
        }
        do {
            if options.model != record.options.model { try await claude.setModel(options.model) }
            if let mode = options.permissionMode, mode != record.options.permissionMode {
                try await claude.setPermissionMode(mode)
            }
            if (options.effort, options.fastMode) != (record.options.effort, record.options.fastMode) {
                try await claude.set(effort: options.effort, fastMode: options.fastMode)
            }
            if reachable != options { process?.facts.hasOldOptions = true }
        } catch {
            // A stop may be why the process did not answer.
            await stops.withLock {}
            guard turn.isAtRest else { throw APIError(.conflict, "This cannot change while Claude works. \(error)") }
            await process?.end()
        }
    }
}
