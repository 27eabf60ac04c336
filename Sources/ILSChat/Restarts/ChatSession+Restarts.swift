import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Hands a working process from one run of the server to the next.
extension ChatSession {
    func saveCheckpoint() {
        guard let running = process else { return }
        running.durable.note(isWorking: !turn.isAtRest)
        let checkpoint = Checkpoint(
            facts: running.facts, turn: turn.saved, unsentIDs: unsent.map(\.id), agentNames: running.claude.agentNames,
            model: replies.model, contextTokens: replies.contextTokens, lastResult: live.lastResult, failure: failure,
            rateLimit: live.rateLimit, promptForTitle: promptForTitle)
        guard checkpoint != running.checkpoint else { return }
        process?.checkpoint = checkpoint
        supervisor.checkpoints.save(checkpoint, of: running.handle, in: id) { [durable = running.durable] in
            durable.discardOutput(before: checkpoint.facts.position.replyStart)
        }
    }

    /// Closes the session as the server ends. A process that has work lives on.
    func leaveRunning() async {
        isShutDown = true
        await operations.withLock { _ in
            await stops.withLock {
                guard let running = process, !turn.isAtRest else { return await process?.end() ?? () }
                await running.durable.detach()
                await running.reader.value
                saveCheckpoint()
            }
            log.dismissFollowers()
        }
    }

    /// Takes back what an earlier server left. Without a process, the session was cut off in the middle of a turn.
    func takeBack(_ left: CheckpointStore.Left?) async {
        await operations.withLock { lock in
            guard let handle = left?.handle, let checkpoint = left?.checkpoint else {
                return await giveUp(left?.handle)
            }
            let (claude, durable) = await supervisor.attach(to: handle, at: checkpoint, in: id) {
                await self.endProcessIfIdle()
            }
            restore(checkpoint)
            follow(claude, durable, facts: checkpoint.facts)
            showJobs()
            publishState(evenIfUnchanged: true)
            // Its recorder is ending it already, unless the last server ended it.
            if turn.isAtRest { return await process?.end() ?? () }
            supervisor.watchForSilence(of: claude, until: { await !self.turn.isCatchingUp }) {
                await self.giveUp(on: claude, if: $0)
            }
        }
        await waitUntil(within: .seconds(2)) { !turn.isCatchingUp }
        Task { try? await endProcessIfForbidden() }
    }

    /// The CLI's own list is the truth, since answers may have been given or lost after the last checkpoint.
    func finishCatchingUp(approvals waiting: [ApprovalRequest]) async {
        for request in waiting { await ask(request) }
        for id in turn.approvalIDs where !waiting.contains(where: { $0.id == id }) { apply(.approvalSettled(id: id)) }
        apply(.caughtUp)
        restartIdleTimer()
        // The earlier server may have ended before the process heard of the latest limits.
        if let running = process { running.claude.apply(running.facts.limits) }
        await updateLimits()
    }

    private func restore(_ checkpoint: Checkpoint) {
        let prompts = unsent.filter { !checkpoint.unsentIDs.contains($0.id) }
        restore(TurnState(checkpoint.turn, prompts: prompts))
        for prompt in turn.queue { publish(prompt.id, is: prompt.stage == .taken ? .taken : .queued) }
        if let result = checkpoint.lastResult { live.apply(.result(result)) }
        if let rateLimit = checkpoint.rateLimit { live.apply(.system(rateLimit)) }
        (replies.model, replies.contextTokens) = (checkpoint.model, checkpoint.contextTokens)
        (failure, promptForTitle) = (checkpoint.failure, checkpoint.promptForTitle)
    }

    private func giveUp(_ handle: DurableProcess.Handle?) async {
        await offload { handle?.end() }
        supervisor.checkpoints.remove(id)
        guard record.status.isBusy else { return }
        edit { $0.lastActiveAt = clock.now }
        publishState(evenIfUnchanged: true)
        news.post(.failed(ChatFailure(.claudeExited, Self.cutOffReason), limit: nil), in: id)
    }
}
