import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// One session. It connects the turn's rules (`TurnState`), the process (`ProcessSupervisor`) and the transcripts
/// (`TranscriptFollower`), and publishes what happens to clients.
///
/// It owns the session's record, turn state, process, pending approvals and event log. Other calls and the process's
/// events interleave at every `await`. `operations` serializes the operations that span several awaits, and `stops`
/// serializes stops. An operation may wait for a stop, but a stop never waits for an operation.
package actor ChatSession {
    /// Metadata from the replies of the current process.
    struct Replies {
        var joiner = ReplyJoiner()
        var model: String?
        /// From the latest reply of this turn.
        var contextTokens: Int?
    }

    static let cutOffReason = "The server stopped in the middle of the turn."

    package nonisolated let id: String
    let supervisor: ProcessSupervisor
    package let library: TranscriptLibrary
    package let store: SessionStore
    let ledger: UsageLedger
    let pending: PendingMessages
    package let approvals: PendingApprovals
    package let news: SessionNews
    let recordServerDecision: ChatServices.RecordServerDecision
    package let clock: any TimeSource

    let git: SessionGit
    let transcripts: TranscriptFollower
    let idleTimer: IdleTimer
    let operations = OperationLock()
    let stops = AsyncLock()

    package private(set) var record: SessionRecord
    private(set) var turn: TurnState
    package var process: SupervisedProcess?
    var replies = Replies()
    var outsideWrites = OutsideWrites()
    package var questions = OpenQuestions()
    /// The result of applying all published events. It keeps only the messages that the transcripts may still lack.
    var live: Timeline
    package var log = EventLog()
    /// The messages that the present stop has dropped.
    package var dropped: [QueuedPrompt] = []
    /// What went wrong in the latest turn, until it has been announced.
    package var failure: ChatFailure?
    /// The first message, until Claude has been asked to make a title of it.
    var promptForTitle: String?
    /// It was released to the user's terminal, so opening it starts no process until it is used here again.
    var isReleased = false
    var isShutDown = false
    /// True while a message is being stored. The next server would queue it, so the process counts as working.
    var isStoringMessage = false
    /// Whether a schedule has started the present work, whose result then always becomes an alert.
    var isScheduledRun = false
    /// Whether the model has written anything in the present work. A local command, such as `/clear`, is no news.
    var hasReplied = false
    /// The external process that had the session open when that last changed.
    var lastHolder: SessionHolder?
    /// How often the user has asked to stop. A message that was on its way at the time is refused.
    var stopCount = 0
    /// The present turn's snapshots, and those of the turns that have ended since the session became busy.
    var recording: TurnRecording?
    var endedTurns: [Task<EndedTurn, Never>] = []
    var tasks: SessionTasks
    /// Ends when nothing holds the session's messages back any more.
    var preparation: Task<Void, Never>?
    /// Whether the last published state was busy with a turn of ILS's own.
    private var wasBusy = false

    init(
        record: SessionRecord, stored: ChatService.Stored, tasks: SessionTasks, supervisor: ProcessSupervisor,
        library: TranscriptLibrary,
        store: SessionStore, ledger: UsageLedger, pending: PendingMessages, approvals: PendingApprovals,
        news: SessionNews,
        recordServerDecision: @escaping ChatServices.RecordServerDecision, git: SessionGit, clock: any TimeSource
    ) {
        (id, self.record, self.supervisor, self.library, self.store) = (record.id, record, supervisor, library, store)
        (self.pending, self.approvals, self.news, self.clock) = (pending, approvals, news, clock)
        (self.recordServerDecision, self.git, self.tasks) = (recordServerDecision, git, tasks)
        self.ledger = ledger
        transcripts = TranscriptFollower(library: library)
        idleTimer = IdleTimer(timeout: supervisor.settings.idleTime, clock: clock)
        var ending =
            record.status.isBusy
            ? SessionState(status: .interrupted, reason: Self.cutOffReason)
            : SessionState(status: record.status, reason: record.statusReason)
        turn = TurnState(ending: ending)
        ending.limit = record.limit?.shown
        live = Timeline(
            sessionID: record.id, messages: stored.messages,
            state: library.catalog.holder(of: record.claudeID)?.state ?? ending)
        live.tasks = stored.tasks
        outsideWrites.noteOwn(stored.messages.map(\.id))
    }

    package var catalog: SessionCatalog { library.catalog }
    package var current: Session { catalog.session(of: record) }

    /// For a helper that must read the record only once its turn has come.
    func latestRecord() async -> SessionRecord { record }

    func checkNotDeleted() throws {
        if record.deletedAt != nil { throw APIError(.notFound, "This session is in the trash. Restore it first.") }
    }

    package func attach(after lastEventID: Int?) async -> Subscription {
        // This read is the baseline against which later writes by other processes are found.
        if !outsideWrites.hasBaseline { _ = try? await readTranscripts() }
        defer { watchTasks() }
        stayOpen()
        guard let lastEventID else { return log.follow(catchingUpWith: live.catchUp) }
        return log.follow(after: lastEventID) ?? log.follow(catchingUpWith: [.reset] + live.catchUp)
    }

    /// Feeds an event to the turn's rules, and carries out their effects.
    package func apply(_ event: TurnState.Event) {
        for effect in turn.handle(event) { perform(effect) }
    }

    /// For a process that is taken back. A turn that has ended meanwhile is announced like any other.
    func restore(_ restored: TurnState) {
        turn = restored
        wasBusy = turn.isBusy
        var state = turn.state
        state.limit = live.state.limit
        live.apply(.state(state))
    }

    func publish(_ event: ChatEvent) {
        let countBefore = live.messages.count
        live.apply(event)
        log.append(event)
        if case .error(let failure) = event { self.failure = failure }
        guard live.messages.count != countBefore else { return }
        record.messageCount += live.messages.count - countBefore
        outsideWrites.noteOwn(live.messages.map(\.id))
    }

    /// Tells clients if the state has changed. The record is saved first, so that none of them then reads stale state.
    func publishState(evenIfUnchanged: Bool = false) {
        saveCheckpoint()
        var own = turn.state
        own.limit = turn.isBusy ? nil : record.limit?.shown
        if !tasks.shells.isEmpty { own.backgroundTasks = (own.backgroundTasks ?? 0) + tasks.shells.count }
        let state = turn.isAtRest ? catalog.holder(of: record.claudeID)?.state ?? own : own
        guard state != live.state || evenIfUnchanged else { return }
        let endsWork = wasBusy && !turn.isBusy
        if turn.isBusy != wasBusy { catalog.update(step: nil, of: id) }
        if turn.isBusy, !wasBusy { edit { $0.outcome = SessionRecord.Outcome() } }
        wasBusy = turn.isBusy
        if endsWork {
            apply(.workEnded)
            endRecordingOfWork()
        }
        edit {
            if turn.isBusy || endsWork { $0.lastActiveAt = clock.now }
            ($0.status, $0.statusReason, $0.backgroundTasks) = (own.status, own.reason, own.backgroundTasks)
        }
        publish(.state(state))
        restartIdleTimer()
        guard endsWork else { return }
        // Before any viewer can have seen the end and left.
        let endedAt = clock.now
        publish(.done)
        announceEnding(at: endedAt)
        Task { try? await readTranscripts() }
    }

    /// Changes the record, and saves it in the background.
    package func edit(_ change: (inout SessionRecord) -> Void) {
        let before = record
        change(&record)
        // An external session gets a row only once the user changes it.
        if record != before, catalog.storedRecord(id) != nil { store.enqueueSave(record) }
    }

    /// Changes the record and waits for the disk. If that fails, the change is undone.
    package func save(_ change: (inout SessionRecord) -> Void) async throws {
        let before = record
        change(&record)
        let after = record
        do {
            try await store.save(after)
        } catch {
            for column in SessionRecord.columns { column.undo((before, after), &record) }
            throw error
        }
        // This also covers changes that were made during the wait.
        store.enqueueSave(record)
    }

    /// There is no alert after Stop.
    func announceEnding(at time: Date? = nil) {
        defer { (isScheduledRun, hasReplied) = (false, false) }
        if let failure = failure.take() {
            noteUnread(failure.message)
            news.post(
                .failed(failure, limit: failure.code == .rateLimited ? record.limit?.shown : nil), in: id, at: time)
        } else if turn.stop == nil, live.lastResult?.cancelled == false, hasReplied || isScheduledRun {
            let reply = live.messages.last { $0.role == .assistant }?.content ?? ""
            noteUnread(reply)
            news.post(.finished(reply: reply, wasScheduled: isScheduledRun), in: id, at: time)
        }
    }

    func noteUnread(_ words: String) {
        let prose = String(words.prefix(1000)).components(separatedBy: "\n```").first ?? ""
        let plain = prose.replacing("**", with: "").filter { $0 != "`" }
        edit { ($0.outcome.words, $0.outcome.isUnread) = (Wording.oneLine(plain, limit: 300), true) }
    }

    func markRead() { edit { $0.outcome.isUnread = false } }
}

extension SessionHolder {
    fileprivate var state: SessionState {
        var state = SessionState(status: status)
        state.isLive = true
        return state
    }
}
