import ClaudeCode
import HostSystem
import ILSShared

/// Stops turns. The CLI is interrupted first, since it saves a partial reply only if it ends the turn itself.
extension ChatSession {
    /// How long an interrupted CLI has before its process is ended.
    private static let interruptTimeout = Duration.seconds(3)

    /// The user's Stop. With `everything`, background tasks and Claude's scheduled jobs end too.
    package func cancel(everything: Bool) async -> Cancellation {
        stopCount += 1
        let hadShells = everything ? await stopShells() : false
        let prompts: [QueuedPrompt]? = await stops.withLock {
            guard everything ? !turn.isAtRest : turn.isBusy else { return nil }
            let order = turn.queue.map(\.id)
            if everything { cancelAllJobs() }
            await run(TurnState.Stop(ending: SessionState(status: .idle), dropsQueue: true), endsProcess: everything)
            defer { dropped = [] }
            return order.compactMap { id in dropped.first { $0.id == id } }
        }
        guard let prompts else { return Cancellation(cancelled: hadShells) }
        return Cancellation(
            cancelled: true, droppedPrompts: prompts.map(\.text),
            attachments: await prompts.flatMap(\.pictures).attachments())
    }

    /// Queued messages become unsent, and go out with the next one.
    func stopTurnKeepingQueue() async {
        await stops.withLock {
            if turn.isBusy { await run(TurnState.Stop(ending: SessionState(status: .idle)), endsProcess: false) }
        }
    }

    package func shutDown() async {
        isShutDown = true
        await operations.withLock { await close(because: "The server was shut down.", $0) }
    }

    /// Ends the turn, the process and all event streams. Queued messages are kept.
    package func close(because reason: String, _ lock: OperationLock.Held) async {
        cancelAllJobs()
        await stopShells()
        await endTurnAndProcess(because: reason, lock)
        log.dismissFollowers()
    }

    /// Queued messages are kept.
    func endTurnAndProcess(because reason: String, _: OperationLock.Held) async {
        await stops.withLock {
            guard turn.isBusy else { return }
            await run(TurnState.Stop(ending: SessionState(status: .interrupted, reason: reason)), endsProcess: true)
        }
        await process?.end()
    }

    /// Ends a process that has stopped responding, without waiting for it.
    func giveUp(on claude: ClaudeProcess, if silence: ProcessSupervisor.SilenceCheck) async {
        await stops.withLock {
            guard process?.claude === claude, let failure = silence() else { return }
            publish(.error(failure))
            let ending = SessionState(status: .error, reason: failure.message)
            await run(TurnState.Stop(ending: ending, isReported: true), endsProcess: true, within: .zero)
        }
    }

    private func run(_ stop: TurnState.Stop, endsProcess: Bool, within timeout: Duration = interruptTimeout) async {
        apply(.stopBegan(stop))
        let hasStopped = await waitUntil(within: timeout) { turn.hasLeftTurn }
        if endsProcess || !hasStopped { await process?.end() }
        publishState()
        apply(.stopEnded)
    }
}
