import ClaudeCode
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Starts and ends the session's `claude`.
extension ChatSession {
    /// Starts the process ahead of a message. If that fails, the message will say why.
    func prepare() async {
        await operations.withLock {
            guard (try? checkCanRun()) != nil, record.source == .ils, !isBusy, !isHandedBack else { return }
            try? await ensureProcess()
        }
    }

    func checkCanRun() throws {
        if isShutDown { throw APIError.shuttingDown }
        try checkNotDeleted()
    }

    /// Leaves a process that knows the whole conversation and the present options. The caller holds `operations`.
    func ensureProcess() async throws {
        try context.settings.checkAllowed(record.options.permissionMode)
        try checkBudget()
        try await checkNotOpenElsewhere()
        try await checkFolderExists()
        try await context.trust.require(record.path)
        await updateLimits()
        if isBusy, run != nil { return }
        try await readTranscripts()
        if run?.hasOldHistory != false { try await takeOnDeskSettings() }
        if let run, !isBusy, run.hasOldHistory || (isAtRest && run.hasOldOptions) {
            await endProcess()
        }
        if run == nil { try await launch() }
        noteUse()
    }

    /// Returns when the process and its descendants are gone and the exit has been dealt with.
    func endProcess() async {
        guard let run else { return }
        await run.process.stop()
        await run.reader.value
    }

    func endProcessIfUntrusted() async throws {
        try await operations.withLock {
            guard run != nil, try await !context.trust.isTrusted(record.path) else { return }
            await leave(because: "The folder is no longer trusted, so the turn was stopped.")
        }
    }

    func endProcessIfIdle() async {
        await operations.withLock {
            if isAtRest { await endProcess() } else { context.pool.note(id, isIdle: false) }
        }
    }

    /// Starts the wait after which an unused session gives up its process and its memory.
    func noteUse() {
        context.pool.note(id, isIdle: isAtRest)
        restsAt = .now + context.settings.idleTime
        // One timer that is put off, since a cancelled one would keep its memory until it was due.
        if restTimer == nil { restTimer = Task { await restOnceUnused() } }
    }

    private func restOnceUnused() async {
        while ContinuousClock.now < restsAt, (try? await Task.sleep(until: restsAt)) != nil {}
        restTimer = nil
        await endProcessIfIdle()
        guard run == nil, restTimer == nil else { return }
        log.trim()
        await forgetTranscripts()
        if seen != nil { noteUse() }
    }

    /// A turn may take hours, but a CLI that has been given a message says something at once.
    func expectSignOfLife(from process: ClaudeProcess) {
        let (linesBefore, limit) = (process.lineCount, context.settings.silenceLimit)
        Task {
            try? await Task.sleep(for: limit)
            await operations.withLock {
                guard run?.process === process, process.lineCount == linesBefore, !process.isRunningHook else { return }
                let failure = ChatFailure(
                    .timeout, "Claude Code gave no sign of life for \(limit.components.seconds) s.")
                publish(.error(failure))
                await end(as: Stop(ending: SessionState(status: .error, reason: failure.message)))
            }
        }
    }

    func processExited(_ exit: ChildProcess.Exit) async {
        await offload { _ = unlink(self.forkCopyPath) }
        let written = try? await readTranscripts()
        guard let ended = run else { return }
        let wasBusy = isBusy
        let unwritten = queue.remove { _ in true }.filter { written?[$0.id] == nil }
        // A reply is worth keeping unless its prompt will be sent again.
        if stop?.dropsQueue == true || !unwritten.contains(where: { $0.stage == .taken }) { keepCutOffReply() }
        for request in ended.approvals { settle(request.id, as: .withdrawn) }
        askAbout([])
        setAside(unwritten)
        if wasBusy, stop == nil {
            let failure = ChatFailure(.claudeExited, "Claude Code \(exit.summary)")
            ending = SessionState(status: .interrupted, reason: failure.message)
            publish(.error(failure))
        }
        run = nil
        context.pool.forgetFamily(of: ended.process.pid)
        context.pool.release(id)
        context.log.info("claude.exited", ["session": id, "pid": "\(ended.process.pid)", "status": "\(exit.status)"])
        publishState()
    }

    private nonisolated var forkCopyPath: String { "\(context.folder.scratch)/\(id).jsonl" }

    private func launch() async throws {
        let program = try await context.claude.program()
        for segment in record.segments.suffix(2) {
            try await context.keeper.revive(segment.claudeID, startedIn: record.path)
        }
        let (start, claudeID) = try await reading.withLock {
            try await history.start(of: record, copyPath: forkCopyPath)
        }
        edit { $0.segments[$0.segments.count - 1].claudeID = claudeID }
        try await context.pool.acquire(for: self)
        let (limits, servers) = await currentLimits()
        var options = LaunchOptions(folder: record.path, options: record.options, limits: limits)
        options.options.maxBudgetUSD = record.remainingBudget
        do {
            let process = try await program.startChat(options, from: start)
            let reader = Task { for await event in process.events { await handle(event) } }
            run = Run(process: process, limits: limits, reader: reader)
            askAbout(servers.awaitingApproval)
            if limits.blocksAllServers, let file = servers.unreadableFiles.first {
                let text = "\(file) cannot be read, so no MCP server starts in this session until it is fixed."
                publish(.system(SystemEvent(notice: text, kind: .info, messageID: Identifier.make())))
            }
            context.log.info("claude.started", ["session": id, "pid": "\(process.pid)"])
        } catch {
            context.pool.release(id)
            throw APIError(.unavailable, "\(error)")
        }
    }

    private func checkBudget() throws {
        guard let remaining = record.remainingBudget, remaining < 1e-6 else { return }
        let budget = Wording.cost(record.options.maxBudgetUSD ?? 0)
        throw APIError(
            .budgetExhausted, "This session has spent its budget of \(budget). Raise it in the session's settings.")
    }

    func checkFolderExists() async throws {
        guard await offload({ [path = record.path] in Files.isFolder(path) }) else {
            throw APIError(.conflict, "This session's folder, \(record.path), no longer exists.")
        }
    }

    /// Text that was streaming when the process ended is in no transcript.
    private func keepCutOffReply() {
        guard case .text(let text) = live.partial.asDelta else { return }
        let messageID = Identifier.make()
        context.held.add(cutOffReply: text, id: messageID, to: id)
        publish(.assistant(MessagePart(messageId: messageID, content: [.text(text)])))
    }
}
