import ClaudeCode
import ILSCore
import ILSPresentation
import ILSShared

/// Moves a session between ILS and the user's terminal.
///
/// The CLI locks nothing. Two processes on one session would each write their own version, and one would be lost.
extension ChatSession {
    /// Continues an external session in ILS. With `takingOver`, the process that has it open is ended first.
    func adopt(takingOver: Bool) async throws -> Session {
        try await operations.withLock { lock in
            try checkCanRun()
            await followFolder()
            try await supervisor.checkFolder(record.path)
            let external = supervisor.externalSessions
            if takingOver { try await external.end(external.holders(of: record.claudeID)) }
            try await external.checkNotOpen(record.claudeID)
            isReleased = false
            try await adoptExternalSettings(lock)
            guard record.source == .external else { return current }
            let facts = try await library.facts(of: record.claudeID)
            try await save { record in
                record.source = .ils
                record.totalCostUSD = max(record.totalCostUSD ?? 0, facts?.costUSD ?? 0)
                record.segments[record.segments.count - 1].runningCostUSD = facts?.costUSD
            }
            try await supervisor.retention.keep(record)
            publishState(evenIfUnchanged: true)
            return current
        }
    }

    /// Ends ILS's process, so that the user can resume the session in their terminal.
    package func release() async throws -> Session {
        try await operations.withLock { lock in
            try checkNotDeleted()
            if !turn.isBusy, hasJustGoneBack(in: try await readTranscripts()) {
                throw APIError(
                    .conflict,
                    "Send a message first. Until then, your terminal would still show the messages that you removed.")
            }
            isReleased = true
            await stopShells()
            edit { $0.limit = nil }
            await endTurnAndProcess(because: "The session was released to your terminal.", lock)
            try await supervisor.retention.revive(record.claudeID, startedIn: record.path)
            apply(.endingCleared)
            publishState()
            if record.beganInTerminal, record.source == .ils { try await save { $0.source = .external } }
            publishState(evenIfUnchanged: true)
            return current
        }
    }

    func checkWritable() throws {
        if record.source == .external {
            throw APIError(.readOnly, "This external session is read-only. Choose “Continue here” (adopt it) first.")
        }
    }

    /// An external process reads the conversation once and continues from there, so ILS yields as soon as that sends
    /// something. A terminal that is merely open ends no work.
    func externalProcessChanged() async {
        let (before, holder) = (lastHolder, catalog.holder(of: record.claudeID))
        lastHolder = holder
        publishState()
        guard let holder else { return }
        if !holder.hasSent, turn.isBusy, before?.process != holder.process {
            publish(.system(SystemEvent(notice: ChatWording.alsoInTerminal, kind: .info, messageID: Identifier.make())))
        }
        await operations.withLock { lock in
            if holder.hasSent { return await yieldToTerminal(lock) }
            if turn.isAtRest, catalog.holder(of: record.claudeID) != nil { await process?.end() }
        }
    }

    func yieldToTerminal(_ lock: OperationLock.Held) async {
        guard !isShutDown else { return }
        edit { $0.limit = nil }
        await endTurnAndProcess(because: "The session went on in a terminal, so the turn was stopped here.", lock)
        publishState()
    }

    /// If the last turn ran in a terminal, the session continues in that turn's mode and with its model.
    func adoptExternalSettings(_: OperationLock.Held) async throws {
        guard !turn.isBusy, let facts = try await library.facts(of: record.claudeID), record.isBehind(facts) else {
            return
        }
        edit {
            $0.options.permissionMode = supervisor.settings.usableMode(from: facts) ?? $0.options.permissionMode
            // The CLI itself restores the last model.
            $0.options.model = nil
            $0.lastActiveAt = max($0.lastActiveAt, facts.lastAt ?? $0.lastActiveAt)
        }
    }
}
