import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSGit
import ILSShared

/// Hands a working process from one run of the server to the next.
extension ChatSession {
    func checkpoint(of claude: ClaudeProcess, facts: SupervisedProcess.Facts) -> Checkpoint {
        Checkpoint(
            facts: facts, turn: turn.saved, unsentIDs: unsent.map(\.id), agentNames: claude.agentNames,
            model: replies.model, contextTokens: replies.contextTokens, lastResult: live.lastResult, failure: failure,
            rateLimit: live.rateLimit, promptForTitle: promptForTitle, isScheduledRun: isScheduledRun,
            hasReplied: hasReplied)
    }

    func saveCheckpoint() {
        guard let running = process else { return }
        running.durable.note(isWorking: !turn.isAtRest || isStoringMessage)
        let checkpoint = checkpoint(of: running.claude, facts: running.facts)
        guard checkpoint != running.checkpoint else { return }
        process?.checkpoint = checkpoint
        supervisor.checkpoints.save(checkpoint, of: running.handle, in: id) { [durable = running.durable] in
            durable.discardOutput(before: checkpoint.facts.position.replyStart)
        }
    }

    /// Closes the session as the server ends. A process that has work lives on.
    func leaveRunning() async {
        isShutDown = true
        await stopShells()
        await operations.withLock { _ in
            await stops.withLock {
                guard let running = process, !turn.isAtRest else { return await process?.end() ?? () }
                await running.durable.detach()
                await running.reader.value
                saveCheckpoint()
                // The last of its output may have been the end of its work.
                if turn.isAtRest { await offload { running.handle.end() } }
            }
            log.dismissFollowers()
        }
    }

    /// Takes back what an earlier server left. Without a process, the session was cut off in the middle of a turn.
    func takeBack(_ left: CheckpointStore.Left?, unfinished: RecordedTurn?, onlyToEnd: Bool) async {
        isShutDown = onlyToEnd
        recording = unfinished.map(TurnRecording.init)
        guard let handle = left?.handle, let checkpoint = left?.checkpoint else { return await giveUp(left?.handle) }
        let lastSeenAt = record.lastActiveAt
        await operations.withLock { _ in
            let (claude, durable) = await supervisor.attach(to: handle, at: checkpoint, in: id) {
                await self.endProcessIfIdle()
            }
            restore(checkpoint)
            holdMessagesDuringSetup()
            follow(claude, durable, facts: checkpoint.facts)
            process?.isBehind = true
            showJobs()
            publishState(evenIfUnchanged: true)
            // An idle process does not outlive its server.
            if turn.isAtRest { return await process?.end() ?? () }
            supervisor.watchForSilence(of: claude, until: { await self.process?.isBehind != true }) {
                await self.giveUp(on: claude, if: $0)
            }
        }
        await waitUntil(within: .seconds(2)) { process?.isBehind != true }
        await yieldIfUsedInTerminal(since: lastSeenAt)
    }

    /// The CLI's own list is the truth, since answers may have been given or lost after the last checkpoint.
    func finishCatchingUp(approvals listed: [ApprovalRequest]) async {
        let waiting = listed + (process?.facts.mcpQuestions ?? [:]).map(ApprovalRequest.init(id:mcpQuestion:))
        defer { process?.isBehind = false }
        for request in waiting { await ask(request) }
        for id in turn.approvalIDs where !waiting.contains(where: { $0.id == id }) { apply(.approvalSettled(id: id)) }
        restartIdleTimer()
        // The earlier server may have ended before the process heard of the latest limits.
        if let running = process { running.claude.apply(running.facts.limits) }
        await updateLimits()
        // This releases the queue, so it comes after every check.
        if (try? await supervisor.prohibition(of: record)) != nil {
            Task { try await endProcessIfForbidden() }
        } else if !isShutDown {
            apply(.caughtUp)
        }
    }

    private func restore(_ checkpoint: Checkpoint) {
        let prompts = unsent.filter { !checkpoint.unsentIDs.contains($0.id) }
        restore(TurnState(checkpoint.turn, prompts: prompts))
        for prompt in turn.queue { publish(prompt.id, is: prompt.stage == .taken ? .taken : .queued) }
        if let result = checkpoint.lastResult { live.apply(.result(result)) }
        if let rateLimit = checkpoint.rateLimit { live.apply(.system(rateLimit)) }
        (replies.model, replies.contextTokens) = (checkpoint.model, checkpoint.contextTokens)
        (failure, promptForTitle) = (checkpoint.failure, checkpoint.promptForTitle)
        (isScheduledRun, hasReplied) = (checkpoint.isScheduledRun, checkpoint.hasReplied)
    }

    /// The process knows nothing of what a terminal added while no server ran, and would continue without it.
    private func yieldIfUsedInTerminal(since date: Date) async {
        guard process != nil, let transcript = try? await readTranscripts().parts.last?.transcript,
            (try? await offload { try transcript.hasTerminalMessage(after: date) }) == true
        else { return }
        await operations.withLock { await yieldToTerminal($0) }
    }

    private func giveUp(_ handle: DurableProcess.Handle?) async {
        await offload { handle?.end() }
        supervisor.checkpoints.remove(id)
        finishTasksOfProcess()
        guard record.status.isBusy else { return }
        edit { $0.lastActiveAt = clock.now }
        publishState(evenIfUnchanged: true)
        noteUnread(Self.cutOffReason)
        news.post(.failed(ChatFailure(.claudeExited, Self.cutOffReason), limit: nil), in: id)
    }
}
