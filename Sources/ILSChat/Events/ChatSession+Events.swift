import ClaudeCode
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Turns what the process reports into the session's events.
extension ChatSession {
    func handle(_ report: ClaudeProcess.Report) async {
        process?.facts.position = report.position
        guard !report.isRepeated else { return report.events.forEach(redraw) }
        for event in report.events { await handle(event) }
        if report.events.isEmpty { saveCheckpoint() }
    }

    func handle(_ event: ClaudeEvent) async {
        switch event {
        case .delta(let delta):
            publish(.streamEvent(delta))
            return recording?.start() ?? ()
        case .started(let mode): if record.options.permissionMode == nil, mode != .default { adopt(mode) }
        case .blockStarted: if live.partial.asDelta != nil { publish(.system(SystemEvent(.discardPartial))) }
        case .entry(let entry): publish(entry)
        case .notice(let notice): publish(.system(notice))
        case .turnStarted(let claudeID, let model, let mode): startTurn(claudeID: claudeID, model: model, mode: mode)
        case .turnEnded(let result, let cost, let windows, let failure):
            if !turn.hasBackgroundTasks { declineMCPQuestions() }
            await endRecordingOfTurn()
            endTurn(result, costUSD: cost, contextWindows: windows, failure: failure)
        case .activity(let isActive): apply(.activity(isActive: isActive))
        case .prompt(let messageID, let stage): apply(.prompt(id: messageID, reached: stage))
        case .approvalAsked(let request):
            if let question = request.mcpQuestion, var open = process.map({ $0.facts.mcpQuestions ?? [:] }) {
                open[request.id] = question
                process?.facts.mcpQuestions = open
            }
            // While catching up, it may have been answered already.
            if !turn.isCatchingUp { await ask(request) }
        case .caughtUp(let approvals): await finishCatchingUp(approvals: approvals)
        case .costBaseline(let total): noteCostBaseline(total)
        case .cost(let total): charge(upTo: total)
        case .planWindows(let windows): supervisor.planLimits.note(windows)
        case .jobs(let jobs):
            process?.facts.jobs = jobs
            showJobs()
        case .jobStarted(let messageID): noteJobStart(as: messageID)
        case .approvalWithdrawn(let requestID): settle(requestID, as: .withdrawn)
        case .modeChanged(let mode):
            adopt(mode)
            await updateLimits()
        case .folderChanged(let folder): await move(to: folder)
        case .backgroundTasks(let count): apply(.backgroundTasks(count: count))
        case .task(let report): note(report)
        case .familyChanged(let family):
            process?.handle.family = family
            process?.checkpoint = nil
        case .exited(let exit): await processExited(exit)
        }
        publishState()
    }

    /// Rebuilds the latest reply from an event that an earlier server has handled, without its other effects.
    private func redraw(_ event: ClaudeEvent) {
        switch event {
        case .delta(let delta): publish(.streamEvent(delta))
        case .blockStarted, .turnEnded: publish(.system(SystemEvent(.discardPartial)))
        case .entry(let entry): if entry.failure == nil { publish(entry) }
        default: break
        }
    }

    private func publish(_ reported: Entry) {
        guard let entry = reported.naming(oneOf: live.tasks) else { return }
        if entry.role == .user { watchTasks(forAnother: .seconds(15)) }
        let part = replies.joiner.place(entry)
        if case .toolUse(let use) = entry.blocks.last { catalog.update(step: use.step(in: record.path), of: id) }
        noteForRecording(entry, as: part.messageId)
        if entry.kind == .compaction { edit { $0.context = nil } }
        if entry.kind == .compaction || entry.contextTokens != nil { replies.contextTokens = entry.contextTokens }
        if let code = entry.failure {
            apply(.failureShown)
            if code == .notLoggedIn {
                process?.facts.hasOldLogin = true
                Task { await supervisor.claude.doubtStatus() }
            }
            return publish(.error(ChatFailure(code, entry.text, messageId: part.messageId)))
        }
        switch entry.role {
        case .assistant: publish(.assistant(part))
        case .user: publish(.user(part))
        case .system: publish(.system(SystemEvent(notice: entry.text, kind: entry.kind, messageID: part.messageId)))
        }
    }

    private func startTurn(claudeID: String?, model: String?, mode: PermissionMode?) {
        apply(.turnStarted)
        noteTurnStarted()
        (failure, replies.model, replies.contextTokens) = (nil, model, nil)
        // A title that Claude generated is stored in the old transcript, so it would be lost after `/clear`.
        let title = current.name
        edit { record in
            record.totalCostUSD = record.totalCostUSD ?? 0
            // `/clear` starts another transcript. Its id becomes a file name and an argument, so it must be a UUID.
            if let claudeID = claudeID.flatMap({ try? Identifier.parse($0, as: "id") }), claudeID != record.claudeID {
                record.segments.append(SessionRecord.Segment(claudeID: claudeID))
                record.segments[record.segments.count - 1].runningCostUSD = 0
                (record.name, record.context) = (title, nil)
            }
        }
        if let mode { adopt(mode) }
        var event = SystemEvent(.turnStart)
        event.claudeSessionId = record.claudeID
        event.model = model
        event.permissionMode = mode
        publish(.system(event))
    }

    private func endTurn(_ reported: TurnResult, costUSD: Double, contextWindows: [String: Int], failure: ChatFailure?)
    {
        var result = reported
        if let tokens = replies.contextTokens {
            result.context = ContextUse(tokens: tokens, window: replies.model.flatMap { contextWindows[$0] })
        }
        edit { $0.context = result.context ?? $0.context }
        charge(turn: costUSD, runningTotal: reported.totalCostUSD)
        noteLimit(after: result, failure: failure)
        (result.costUSD, result.totalCostUSD) = (costUSD, record.totalCostUSD ?? 0)
        if turn.stop != nil, result.subtype == TurnResult.brokenOffSubtype {
            (result.cancelled, result.isError) = (true, false)
        }
        if result.usage.outputTokens > 0 {
            hasReplied = true
            if turn.stop == nil { apply(.endingCleared) }
        }
        apply(.turnEnded(failure: failure))
        publish(.result(result))
        if !result.isError, let prompt = promptForTitle.take(), current.name == nil {
            process?.claude.makeTitle(for: prompt)
        }
    }

    /// The mode also changes through approvals and plans, and the CLI does not restore it on resume.
    private func adopt(_ mode: PermissionMode) {
        guard PermissionMode.known.contains(mode) else { return }
        edit { $0.options.permissionMode = mode }
    }
}

extension SystemEvent {
    /// Announces a `system` message.
    init(notice text: String, kind: NoticeKind?, messageID: String) {
        let subtypes: [NoticeKind?: Subtype] = [.compaction: .compaction, .backgroundTask: .backgroundTask]
        self.init(subtypes[kind] ?? .notice, text: text, messageId: messageID)
        self.kind = kind
    }
}
