import ClaudeCode
import HostSystem
import ILSShared

/// Stops turns. The CLI is interrupted first, since it saves a partial reply only if it ends the turn itself.
extension ChatSession {
    struct Stop {
        /// The state to leave the session in.
        let ending: SessionState
        var dropsQueue = false
        var dropped: [PromptQueue.Item] = []
        /// Whether clients have had a `result` for it.
        var isReported = false
    }

    private static let patience = Duration.seconds(3)

    func cancel(everything: Bool) async -> Cancellation {
        await operations.withLock {
            guard everything ? !isAtRest : isBusy else { return Cancellation(cancelled: false) }
            let order = queue.items.map(\.id)
            let dropped = await interrupt(
                as: Stop(ending: SessionState(status: .idle), dropsQueue: true), endsProcess: everything)
            let items = order.compactMap { id in dropped.first { $0.id == id } }
            return Cancellation(
                cancelled: true, droppedPrompts: items.map(\.text),
                attachments: await items.flatMap(\.pictures).attachments())
        }
    }

    func shutDown() async {
        isShutDown = true
        await operations.withLock { await close(because: "The server was shut down.") }
    }

    /// Ends the turn, the process and all streams, and keeps queued messages. The caller holds `operations`.
    func close(because reason: String) async {
        await leave(because: reason)
        log.dismissFollowers()
    }

    /// Ends the turn and the process, and keeps queued messages. The caller holds `operations`.
    func leave(because reason: String) async {
        if isBusy {
            await interrupt(as: Stop(ending: SessionState(status: .interrupted, reason: reason)), endsProcess: true)
        }
        await endProcess()
    }

    /// Ends the process without asking it first. The caller holds `operations`.
    func end(as stop: Stop) async {
        (self.stop, ending) = (stop, stop.ending)
        self.stop?.isReported = true
        await endProcess()
        self.stop = nil
    }

    /// The CLI sends no result for a turn that it had not begun, or if it had to be killed.
    func reportStopIfUnreported() {
        guard stop?.isReported == false else { return }
        stop?.isReported = true
        var result = TurnResult(subtype: TurnResult.brokenOffSubtype)
        result.cancelled = true
        result.totalCostUSD = record.totalCostUSD ?? 0
        publish(.result(result))
    }

    /// Returns the messages that were dropped.
    @discardableResult
    private func interrupt(as stop: Stop, endsProcess: Bool) async -> [PromptQueue.Item] {
        (self.stop, ending) = (stop, stop.ending)
        setAside(queue.remove { $0.stage == .waiting })
        run?.process.interrupt()
        let hasStopped = await waitUntil(within: Self.patience) { hasLeftTurn }
        if endsProcess || !hasStopped { await endProcess() }
        publishState()
        return self.stop.take()?.dropped ?? []
    }

    /// A subagent in the background keeps the CLI active without being a turn.
    private var hasLeftTurn: Bool {
        guard let run else { return true }
        return queue.isEmpty && !run.isInTurn && (!isBusy || run.backgroundTasks > 0)
    }
}
