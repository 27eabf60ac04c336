import ClaudeCode
import ILSShared

/// The rules of a session's turns, as a pure value: events go in, and the effects to carry out come back in order.
///
/// Every message that is accepted ends in exactly one way: handled by Claude, dropped by the user, kept as unsent, or
/// found in the transcript when the process exits.
package struct TurnState: Sendable {
    /// A stop that is under way.
    package struct Stop: Sendable {
        /// The state to leave the session in.
        package let ending: SessionState
        /// True if the user stopped the turn. Otherwise, queued messages are kept to be sent again.
        var dropsQueue = false
        /// Whether clients have had a `result` for it, or need none.
        var isReported = false
    }

    package enum Event: Sendable {
        /// Messages were stored and acknowledged. A process must be running, and no stop be under way.
        case accepted([QueuedPrompt])
        case prompt(id: String, reached: ClaudeEvent.PromptStage)
        case turnStarted
        /// The CLI has put a failure into the conversation, so the end of the turn need not report it again.
        case failureShown
        case turnEnded(failure: ChatFailure?)
        case activity(isActive: Bool)
        case backgroundTasks(count: Int)
        case scheduledJobs(count: Int)
        /// The user has taken a message back before Claude started on it.
        case withdrawn(id: String)
        /// No message is written to the process until each hold has ended, such as a new worktree's set-up.
        case holdBegan, holdEnded
        /// All that the process wrote while no server ran has been handled.
        case caughtUp
        case approvalAsked(id: String)
        case approvalSettled(id: String)
        case stopBegan(Stop)
        /// Clients are about to hear that the session is no longer busy.
        case workEnded
        case stopEnded
        /// The conversation has gone on, was rewound, or moved between ILS and the terminal, so how an earlier turn ended
        /// no longer matters.
        case endingCleared
        /// `written` has the ids of the queued messages that the transcript has. `wasAsked` is true if ILS ended it.
        case processExited(summary: String, written: Set<String>, wasAsked: Bool = false)
    }

    enum Effect: Equatable, Sendable {
        case write(QueuedPrompt, startsTurn: Bool)
        case interrupt
        /// Claude has started on the message.
        case markTaken(id: String)
        /// Claude has dealt with the message, so it must never be sent again.
        case markHandled(QueuedPrompt)
        /// The message is kept, and goes out before the next one.
        case markUnsent(id: String)
        /// The message is deleted, and returned to the user who stopped the turn.
        case drop(QueuedPrompt)
        case withdrawApproval(id: String)
        /// Text that was still streaming is in no transcript, so ILS must store it.
        case keepPartialReply
        case reportFailure(ChatFailure)
        /// The CLI sent no result for a stopped turn, because it had not begun the turn or had to be killed.
        case reportStop
    }

    /// What the next server needs of it. The messages themselves are in `PendingMessages`.
    struct Saved: Codable, Equatable, Sendable {
        fileprivate var stages: [String: QueuedPrompt.Stage]
        fileprivate var process: ProcessState
        fileprivate var ending: SessionState

        var isInTurn: Bool { process.isInTurn }
    }

    /// What is known of the present process. A new process starts afresh.
    fileprivate struct ProcessState: Codable, Equatable {
        var isInTurn = false
        var isActive = false
        var backgroundTasks = 0
        var scheduledJobs = 0
        var approvals: [String] = []
        /// The queued messages whose arrival it has confirmed.
        var receivedIDs: Set<String> = []
        var hasShownFailure = false
        /// Messages that it was given and never ran. It would skip them if they came again.
        var skippedIDs: Set<String> = []
    }

    /// The accepted messages that Claude has not finished with, oldest first.
    private(set) var queue: [QueuedPrompt] = []
    package private(set) var stop: Stop?
    private var process = ProcessState()
    /// The state to show once nothing is running.
    private var ending: SessionState

    /// While a process is being taken back, no message is written to it: it may have that one already.
    private(set) var isCatchingUp = false
    private var holds = 0

    init(ending: SessionState) { self.ending = ending }

    /// Takes up where an earlier server left off. `prompts` are the stored messages that Claude has not dealt with.
    init(_ saved: Saved, prompts: [QueuedPrompt]) {
        (process, ending, isCatchingUp) = (saved.process, saved.ending, true)
        queue = prompts
        for index in queue.indices { queue[index].stage = saved.stages[queue[index].id] ?? .waiting }
    }

    var saved: Saved {
        Saved(stages: Dictionary(queue.map { ($0.id, $0.stage) }) { $1 }, process: process, ending: ending)
    }

    var approvalIDs: [String] { process.approvals }

    package var isBusy: Bool { !queue.isEmpty || process.isActive || process.isInTurn || !process.approvals.isEmpty }

    var hasBackgroundTasks: Bool { process.backgroundTasks > 0 }

    /// Whether ending the process would lose nothing.
    var isAtRest: Bool { !isBusy && !hasBackgroundTasks && process.scheduledJobs == 0 }

    /// Whether an interrupt has taken effect. A subagent in the background keeps the CLI active without being a turn.
    var hasLeftTurn: Bool { queue.isEmpty && !process.isInTurn && (!isBusy || hasBackgroundTasks) }

    /// Whether tasks in the background are all that runs.
    var isBetweenTurns: Bool { hasBackgroundTasks && hasLeftTurn && process.approvals.isEmpty }

    package var state: SessionState {
        var state = isBusy ? SessionState(status: process.approvals.isEmpty ? .running : .waiting) : ending
        state.backgroundTasks = hasBackgroundTasks ? process.backgroundTasks : nil
        state.isBetweenTurns = isBusy && isBetweenTurns ? true : nil
        return state
    }

    func wouldSkip(anyOf messageIDs: [String]) -> Bool { !process.skippedIDs.isDisjoint(with: messageIDs) }

    mutating func handle(_ event: Event) -> [Effect] {
        switch event {
        case .accepted(let prompts):
            queue += prompts
            ending = SessionState(status: .idle)
            return writeNext()
        case .prompt(let id, let stage):
            return advance(id, to: stage) + writeNext()
        case .turnStarted:
            (process.isInTurn, process.hasShownFailure) = (true, false)
            // A resumed CLI reports its lost background tasks in a turn of its own, which continues nothing.
            if stop == nil, ending.status != .interrupted { ending = SessionState(status: .idle) }
        case .failureShown:
            process.hasShownFailure = true
        case .turnEnded(let failure):
            return endTurn(failure: failure)
        case .activity(let isActive):
            process.isActive = isActive
            guard !isActive else { break }
            process.isInTurn = false
            return finish { $0.stage == .taken } + writeNext()
        case .backgroundTasks(let count):
            process.backgroundTasks = count
        case .scheduledJobs(let count):
            process.scheduledJobs = count
        case .withdrawn(let id):
            process.skippedIDs.formUnion(remove { $0.id == id }.filter { $0.stage == .written }.map(\.id))
            return writeNext()
        case .holdBegan:
            holds += 1
        case .holdEnded:
            holds -= 1
            return writeNext()
        case .caughtUp:
            isCatchingUp = false
            // The earlier server may have ended between noting a message as written and writing it.
            for index in queue.indices where queue[index].stage == .written {
                if !process.receivedIDs.contains(queue[index].id) { queue[index].stage = .waiting }
            }
            return writeNext()
        case .approvalAsked(let id):
            if !process.approvals.contains(id) { process.approvals.append(id) }
        case .approvalSettled(let id):
            process.approvals.removeAll { $0 == id }
        case .stopBegan(let newStop):
            (stop, ending) = (newStop, newStop.ending)
            return setAside(remove { $0.stage == .waiting }) + [.interrupt]
        case .workEnded:
            guard stop?.isReported == false else { break }
            stop?.isReported = true
            return [.reportStop]
        case .stopEnded:
            stop = nil
        case .endingCleared:
            ending = SessionState(status: .idle)
        case .processExited(let summary, let written, let wasAsked):
            return exit(summary: summary, written: written, wasAsked: wasAsked)
        }
        return []
    }

    /// Only one message at a time waits inside the CLI. It would merge several into one row, and lose all ids but one.
    private mutating func writeNext() -> [Effect] {
        guard stop == nil, !isCatchingUp, holds == 0, let index = queue.firstIndex(where: { $0.stage != .taken }),
            queue[index].stage == .waiting
        else { return [] }
        queue[index].stage = .written
        return [.write(queue[index], startsTurn: !process.isInTurn)]
    }

    private mutating func advance(_ id: String, to stage: ClaudeEvent.PromptStage) -> [Effect] {
        guard let index = queue.firstIndex(where: { $0.id == id }) else { return [] }
        switch stage {
        case .queued:
            process.receivedIDs.insert(id)
            if queue[index].stage == .waiting { queue[index].stage = .written }
            return []
        case .started:
            queue[index].stage = .taken
            return [.markTaken(id: id)]
        case .cancelled where queue[index].stage != .taken:
            return setAside(remove { $0.id == id })
        case .completed, .cancelled:
            return finish { $0.id == id }
        }
    }

    private mutating func endTurn(failure: ChatFailure?) -> [Effect] {
        process.isInTurn = false
        stop?.isReported = true
        guard stop == nil, let failure else { return [] }
        ending = SessionState(status: .error, reason: process.hasShownFailure ? nil : failure.message)
        return process.hasShownFailure ? [] : [.reportFailure(failure)]
    }

    private mutating func exit(summary: String, written: Set<String>, wasAsked: Bool) -> [Effect] {
        let isCrash = stop == nil && (isBusy || (!isAtRest && !wasAsked))
        let unwritten = remove { _ in true }.filter { !written.contains($0.id) }
        // A partial reply is worth keeping unless its prompt will be sent again.
        let willRepeatPrompt = stop?.dropsQueue != true && unwritten.contains { $0.stage == .taken }
        var effects: [Effect] = willRepeatPrompt ? [] : [.keepPartialReply]
        effects += process.approvals.map { .withdrawApproval(id: $0) } + setAside(unwritten)
        (process, isCatchingUp) = (ProcessState(), false)
        guard isCrash else { return effects }
        let failure = ChatFailure(.claudeExited, "Claude Code \(summary)")
        ending = SessionState(status: .interrupted, reason: failure.message)
        return effects + [.reportFailure(failure)]
    }

    private mutating func finish(where isFinished: (QueuedPrompt) -> Bool) -> [Effect] {
        remove(where: isFinished).flatMap { [.markTaken(id: $0.id), .markHandled($0)] }
    }

    /// For messages that Claude will not finish. What the user stopped never runs again; the rest is kept for later.
    private mutating func setAside(_ prompts: [QueuedPrompt]) -> [Effect] {
        process.skippedIDs.formUnion(prompts.filter { $0.stage == .written }.map(\.id))
        // The newest goes first, since one that Claude had taken returns to the front of those that wait.
        guard stop?.dropsQueue == true else { return prompts.reversed().map { .markUnsent(id: $0.id) } }
        return prompts.map { $0.stage == .taken ? .markHandled($0) : .drop($0) }
    }

    private mutating func remove(where isRemoved: (QueuedPrompt) -> Bool) -> [QueuedPrompt] {
        let removed = queue.filter(isRemoved)
        queue.removeAll(where: isRemoved)
        process.receivedIDs.subtract(removed.map(\.id))
        return removed
    }
}
