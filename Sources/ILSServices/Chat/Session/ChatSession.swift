import ClaudeCode
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// One session: its record, its event log, and its `claude` process while it has one.
///
/// This file keeps the state and publishes it. Each extension beside it has one job.
actor ChatSession {
    /// A process, and what it has told us about itself.
    struct Run {
        let process: ClaudeProcess
        var limits: SessionLimits
        /// Ends when the process's exit has been dealt with.
        let reader: Task<Void, Never>
        var joiner = ReplyJoiner()
        var approvals: [ApprovalRequest] = []
        var backgroundTasks = 0
        var isInTurn = false
        var isActive = false
        var hasReportedFailure = false
        var model: String?
        /// From the latest reply of this turn.
        var contextTokens: Int?
        /// Messages that it was given and never ran. It would skip them if they came again.
        var skippedIDs: Set<String> = []
        /// It was started with options or a login that have since changed.
        var hasOldOptions = false
        /// Another process has written to the transcript, and this one would go on as if it had not.
        var hasOldHistory = false
    }

    nonisolated let id: String
    let context: ChatContext
    let history: SessionHistory
    /// Whatever starts, changes or stops the process holds this.
    let operations = AsyncLock()
    /// Keeps an older reading of the transcripts from being applied after a newer one.
    let reading = AsyncLock()

    var record: SessionRecord
    /// All published events, applied. Of the messages it keeps only those that the transcripts may still lack.
    var live: Timeline
    var log = EventLog()
    var queue = PromptQueue()
    var run: Run?
    /// The stop that is under way.
    var stop: Stop?
    /// The state to show once nothing is running.
    var ending: SessionState
    /// The transcripts' messages that clients can know of. Nil while those have not been read.
    var seen: [Branch.Slot]?
    /// The messages that have come through our own process.
    var publishedKeys: Set<RowKey> = []
    /// Whether the last state that was published said that we are at work, as opposed to a terminal.
    var wasBusy = false
    /// Until it is taken up again here, opening the session starts no process.
    var isHandedBack = false
    /// The first message, until Claude has been asked to make a title of it.
    var promptForTitle: String?
    /// By request id.
    var terminalPrompts: [String: TerminalPrompt] = [:]
    /// The project's MCP servers that have a card, by request id.
    var serverQuestions: [String: ProjectServers.Server] = [:]
    /// What went wrong in the latest turn.
    var failure: ChatFailure?
    var restTimer: Task<Void, Never>?
    var restsAt = ContinuousClock.now
    var isShutDown = false

    init(record: SessionRecord, held: [Message], context: ChatContext) {
        id = record.id
        self.record = record
        self.context = context
        history = SessionHistory(library: context.library)
        let ending = SessionState(status: record.status, reason: record.statusReason)
        self.ending = ending
        live = Timeline(
            sessionID: record.id, messages: held, state: context.catalog.holder(of: record.claudeID)?.state ?? ending)
    }

    var current: Session { context.catalog.session(of: record) }

    var isBusy: Bool {
        !queue.isEmpty || run?.isActive == true || run?.isInTurn == true || run?.approvals.isEmpty == false
    }

    /// Whether ending the process would lose nothing.
    var isAtRest: Bool { !isBusy && run?.backgroundTasks ?? 0 == 0 }

    func checkNotDeleted() throws {
        if record.deletedAt != nil { throw APIError(.notFound, "This session is in the trash. Restore it first.") }
    }

    func attach(after lastEventID: Int?) async -> Subscription {
        // What another process adds from here on can then be told from what was there.
        if seen == nil { _ = try? await readTranscripts() }
        guard let lastEventID else { return log.follow(catchingUpWith: live.catchUp) }
        return log.follow(after: lastEventID) ?? log.follow(catchingUpWith: [.reset] + live.catchUp)
    }

    func publish(_ event: ChatEvent) {
        let countBefore = live.messages.count
        live.apply(event)
        log.append(event)
        if case .error(let failure) = event { self.failure = failure }
        guard live.messages.count != countBefore else { return }
        record.messageCount += live.messages.count - countBefore
        publishedKeys.formUnion(live.messages.map { RowKey($0.id) })
    }

    /// Call it after anything that may have changed the state. The record is saved first, so that a client who hears
    /// of the change and then asks is not told the past.
    func publishState(evenIfUnchanged: Bool = false) {
        var own = ending
        if isBusy { own = SessionState(status: run?.approvals.isEmpty == false ? .waiting : .running) }
        own.backgroundTasks = run.flatMap { $0.backgroundTasks > 0 ? $0.backgroundTasks : nil }
        let state = isAtRest ? context.catalog.holder(of: record.claudeID)?.state ?? own : own
        guard state != live.state || evenIfUnchanged else { return }
        let endsWork = wasBusy && !isBusy
        wasBusy = isBusy
        if endsWork { reportStopIfUnreported() }
        edit {
            if isBusy || endsWork { $0.lastActiveAt = Date() }
            ($0.status, $0.statusReason) = (own.status, own.reason)
            $0.backgroundTasks = own.backgroundTasks
        }
        publish(.state(state))
        noteUse()
        guard endsWork else { return }
        publish(.done)
        reportEnding()
        Task { try? await readTranscripts() }
    }

    /// Whoever stopped a turn knows that it has ended.
    private func reportEnding() {
        if let failure = failure.take() {
            let limit = live.rateLimit.flatMap { $0.kind == .error ? $0 : nil }
            context.news.post(.failed(failure, resetsAt: limit?.resetsAt), in: id)
        } else if stop == nil, live.lastResult?.cancelled == false {
            context.news.post(.finished(reply: live.messages.last { $0.role == .assistant }?.content ?? ""), in: id)
        }
    }

    /// Changes the record and saves it in the background.
    func edit(_ change: (inout SessionRecord) -> Void) {
        let before = record
        change(&record)
        // Merely looking at a terminal session leaves no trace.
        if record != before, context.catalog.storedRecord(id) != nil { context.store.enqueueSave(record) }
    }
}

extension SessionHolder {
    fileprivate var state: SessionState {
        var state = SessionState(status: status)
        state.isLive = true
        return state
    }
}
