import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Decides when the session has a process.
extension ChatSession {
    /// Starts the process ahead of a message. If that fails, sending the message will report why.
    package func prepare() async {
        await operations.withLock { lock in
            guard (try? checkCanRun()) != nil, record.source == .ils, !turn.isBusy, !isReleased else { return }
            _ = try? await ensureProcess(lock)
            Task { [git, id, path = record.path] in
                await git.checks.waitForSetup(of: id)
                await git.recorder.snapshots.prepare(path)
            }
        }
    }

    func checkCanRun() throws {
        if isShutDown { throw APIError.shuttingDown }
        try checkNotDeleted()
    }

    /// Returns a process that knows the whole conversation and the present options.
    @discardableResult
    func ensureProcess(_ lock: OperationLock.Held) async throws -> ClaudeProcess {
        await followFolder()
        try await supervisor.checkMayRun(record)
        await updateLimits()
        if turn.isBusy, let process { return process.claude }
        try await readTranscripts()
        if process?.facts.hasOldHistory != false { try await adoptExternalSettings(lock) }
        if let facts = process?.facts, !turn.isBusy {
            // Jobs that repeat come back with the next process, and none of them can run without a login.
            let isUseless = facts.hasOldHistory || (facts.hasOldLogin && !turn.hasBackgroundTasks)
            if isUseless || (facts.hasOldOptions && turn.isAtRest) { await process?.end() }
        }
        defer { restartIdleTimer() }
        return if let process { process.claude } else { try await launch(lock) }
    }

    func endProcessIfForbidden() async throws {
        try await operations.withLock { lock in
            guard process != nil, !isShutDown, let cause = try await supervisor.prohibition(of: record) else { return }
            await endTurnAndProcess(because: "\(cause), so the turn was stopped.", lock)
        }
    }

    /// When the timer expires, an unused session gives up its process and its memory.
    func restartIdleTimer() {
        supervisor.pool.note(id, isIdle: turn.isAtRest)
        idleTimer.restart { await self.freeResources() }
    }

    /// The timer is what keeps the session in memory.
    func stayOpen() { if !idleTimer.isRunning { idleTimer.restart { await self.freeResources() } } }

    func processExited(_ exit: ChildProcess.Exit) async {
        await supervisor.removeFiles(of: id)
        let conversation = try? await readTranscripts()
        guard let ended = process.take() else { return }
        withdrawServerQuestions(except: [])
        let (wasBusy, hadWork) = (turn.isBusy, !turn.isAtRest)
        let written = Set(turn.queue.map(\.id).filter { conversation?[$0] != nil })
        apply(.processExited(summary: exit.summary, written: written, wasAsked: ended.wasAskedToEnd))
        replies = Replies()
        finishTasksOfProcess()
        showJobs()
        publishState()
        supervisor.noteExit(exit, of: ended.claude, in: id)
        // The loss of background tasks or scheduled jobs ends no turn, but the user must hear of it.
        if hadWork, !wasBusy, failure != nil { announceEnding() }
    }

    private func launch(_: OperationLock.Held) async throws -> ClaudeProcess {
        try await supervisor.restoreTranscripts(of: record)
        let (start, claudeID) = try await transcripts.read(latestRecord) {
            try await $0.start(of: record, copyPath: supervisor.forkCopyPath(of: id))
        }
        edit { record in
            // An earlier process was rewound to the very start, and its transcript is left behind now.
            if claudeID != record.claudeID, record.segments[record.segments.count - 1].cut.take() != nil {
                record.retiredIDs.append(record.claudeID)
            }
            record.segments[record.segments.count - 1].claudeID = claudeID
        }
        let (claude, durable, (limits, servers)) = try await supervisor.launch(record, from: start) {
            await self.endProcessIfIdle()
        }
        if start.isNew { edit { $0.segments[$0.segments.count - 1].runningCostUSD = 0 } }
        let facts = SupervisedProcess.Facts(limits: limits, hasCostBaseline: start.isNew)
        await supervisor.checkpoints.saveFirst(
            checkpoint(of: claude, facts: facts), of: durable, isWorking: isStoringMessage, in: id)
        follow(claude, durable, facts: facts)
        askAbout(servers.awaitingApproval)
        Task {
            if (try? await claude.policyForbidsHooks()) == true, process?.claude === claude {
                process?.policyForbidsHooks = true
            }
        }
        if limits.blocksAllServers, let file = servers.unreadableFiles.first {
            let text = "\(file) cannot be read, so no MCP server starts in this session until it is fixed."
            publish(.system(SystemEvent(notice: text, kind: .info, messageID: Identifier.make())))
        }
        return claude
    }

    func follow(_ claude: ClaudeProcess, _ durable: DurableProcess, facts: SupervisedProcess.Facts) {
        let reader = Task { for await report in claude.reports { await handle(report) } }
        process = SupervisedProcess(claude, durable, facts: facts, reader: reader)
        saveCheckpoint()
    }

    func endProcessIfIdle() async {
        await operations.withLock { _ in
            if turn.isAtRest { await process?.end() } else { supervisor.pool.note(id, isIdle: false) }
        }
    }

    func freeResources() async {
        await endProcessIfIdle()
        defer { if isInUse { stayOpen() } }
        guard process == nil, !idleTimer.isRunning else { return }
        log.trim()
        await forgetTranscripts()
    }

    /// Whether it has something that it could not load again.
    private var isInUse: Bool {
        process != nil || log.hasFollowers || outsideWrites.hasBaseline || !turn.isAtRest || isReleased
            || !live.permissions.isEmpty || !tasks.shells.isEmpty || recording != nil
    }
}
