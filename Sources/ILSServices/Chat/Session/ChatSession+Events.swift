import ClaudeCode
import ILSShared

/// Turns what the process reports into the session's events.
extension ChatSession {
    func handle(_ event: ClaudeEvent) async {
        switch event {
        case .delta(let delta): return publish(.streamEvent(delta))
        case .started(let mode): if record.options.permissionMode == nil, mode != .default { adopt(mode) }
        case .blockStarted: if live.partial.asDelta != nil { publish(.system(SystemEvent(.discardPartial))) }
        case .entry(let entry): publish(entry)
        case .notice(let notice): publish(.system(notice))
        case .turnStarted(let claudeID, let model, let mode): startTurn(claudeID: claudeID, model: model, mode: mode)
        case .turnEnded(let result, let cost, let windows, let failure):
            endTurn(withContext(result, windows: windows), costUSD: cost, failure: failure)
        case .activity(let isBusy): note(isActive: isBusy)
        case .prompt(let messageID, let stage): prompt(messageID, reached: stage)
        case .approvalAsked(let request): await ask(request)
        case .approvalWithdrawn(let requestID): settle(requestID, as: .withdrawn)
        case .modeChanged(let mode):
            adopt(mode)
            await updateLimits()
        case .backgroundTasks(let count): run?.backgroundTasks = count
        case .familyChanged(let family): if let run { context.pool.remember(family, of: run.process.pid) }
        case .exited(let exit): await processExited(exit)
        }
        publishState()
    }

    private func publish(_ entry: Entry) {
        guard let part = run?.joiner.place(entry) else { return }
        if entry.kind == .compaction { edit { $0.context = nil } }
        if entry.kind == .compaction || entry.contextTokens != nil { run?.contextTokens = entry.contextTokens }
        if let code = entry.failure {
            run?.hasReportedFailure = true
            if code == .notLoggedIn {
                // It would not notice that the user has logged in.
                run?.hasOldOptions = true
                Task { await context.claude.doubtStatus() }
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
        run?.isInTurn = true
        run?.hasReportedFailure = false
        failure = nil
        run?.model = model
        run?.contextTokens = nil
        // A title that Claude made stays behind in the transcript that `/clear` leaves.
        let title = current.name
        if stop == nil { ending = SessionState(status: .idle) }
        edit { record in
            record.totalCostUSD = record.totalCostUSD ?? 0
            // `/clear` starts another transcript. Its id becomes a file name and an argument, so it must be a UUID.
            if let claudeID = claudeID.flatMap({ try? Identifier.parse($0, as: "id") }), claudeID != record.claudeID {
                record.segments.append(SessionRecord.Segment(claudeID: claudeID))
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

    private func endTurn(_ reported: TurnResult, costUSD: Double, failure: ChatFailure?) {
        var result = reported
        result.costUSD = costUSD
        result.totalCostUSD = charge(turn: costUSD, runningTotal: reported.totalCostUSD)
        run?.isInTurn = false
        if stop != nil {
            stop?.isReported = true
            if result.subtype == TurnResult.brokenOffSubtype { (result.cancelled, result.isError) = (true, false) }
        } else if let failure {
            let isKnown = run?.hasReportedFailure == true
            ending = SessionState(status: .error, reason: isKnown ? nil : failure.message)
            if !isKnown { publish(.error(failure)) }
        }
        publish(.result(result))
        if !result.isError, let prompt = promptForTitle.take(), current.name == nil {
            run?.process.makeTitle(for: prompt)
        }
    }

    private func withContext(_ reported: TurnResult, windows: [String: Int]) -> TurnResult {
        guard let tokens = run?.contextTokens else { return reported }
        var result = reported
        result.context = ContextUse(tokens: tokens, window: run?.model.flatMap { windows[$0] })
        edit { $0.context = result.context }
        return result
    }

    /// Returns the session's new total.
    private func charge(turn: Double, runningTotal: Double) -> Double {
        // The running total also has what no result covered: a subagent that was ended, or turns at the desk.
        let sinceLastResult = record.segments.last?.runningCostUSD.map { runningTotal - $0 } ?? 0
        let total = (record.totalCostUSD ?? 0) + max(turn, sinceLastResult)
        edit {
            $0.totalCostUSD = total
            $0.segments[$0.segments.count - 1].runningCostUSD = runningTotal
        }
        return total
    }

    private func note(isActive: Bool) {
        run?.isActive = isActive
        guard !isActive else { return }
        run?.isInTurn = false
        finishPromptsAtRest()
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
