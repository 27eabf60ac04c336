import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One session's chat screen: follows its events and turns them into rows.
@MainActor @Observable
public final class ChatModel {
    public private(set) var rows: [TimelineRow] = []
    public private(set) var state = LoadState.loading
    public private(set) var sessionState = SessionState(status: .idle)
    public private(set) var hasEarlier = false
    public private(set) var hasLater = false
    /// Whether a message is waiting for the folder to be trusted, and will be sent then.
    public private(set) var sendsOnceTrusted = false
    /// Whether the screen follows the end of the chat. Only the user stops that.
    public private(set) var isAtEnd = true
    @ObservationIgnored private var showsEnd = true
    /// Counts the times that the screen should scroll to `scrollTarget`.
    public private(set) var scrollRequests = 0
    /// The id of a row, or nil for the end.
    public private(set) var scrollTarget: String?
    /// What is scheduled in this session. The timeline shows the wait for a usage limit.
    public private(set) var schedules: [Schedule] = []
    public private(set) var taskBar: TaskBar?
    /// Counts approvals that came up, for haptic feedback.
    public private(set) var approvalsAsked = 0
    public let composer: ComposerModel
    public let suggestions: SuggestionsModel
    public let folds = Folds()
    @ObservationIgnored public private(set) lazy var actions = MessageActions(of: self, in: workspace)

    public let sessionID: String
    /// The message that a search led to.
    private let foundID: String?
    private let workspace: Workspace
    private var loadedSession: Session?
    /// Events change this at once. The screen sees it only in batches.
    @ObservationIgnored var window: ChatWindow
    @ObservationIgnored private var layout = TimelineLayout()
    @ObservationIgnored private var isDrawPending = false
    /// Messages whose text went into the composer for a call that got no answer.
    @ObservationIgnored private var perhapsDropped: [Message] = []
    @ObservationIgnored private var takeBackCount = 0
    @ObservationIgnored private var failures = 0
    @ObservationIgnored private var sessionRequests = 0

    private static let batchInterval = Duration.milliseconds(75)

    public init(sessionID: String, at messageID: String? = nil, in workspace: Workspace) {
        self.sessionID = sessionID
        foundID = messageID
        self.workspace = workspace
        window = ChatWindow(sessionID: sessionID)
        composer = workspace.composer(for: sessionID)
        suggestions = SuggestionsModel(sessionID: sessionID, in: workspace)
    }

    public var session: Session? {
        (workspace.knownSession(sessionID) ?? loadedSession).map(workspace.actions.pending.shown)
    }

    /// The card that replaces the composer for an external session.
    public var externalSessionCard: ExternalSessionCard? { session.flatMap(ExternalSessionCard.init) }

    /// Nil for a read-only session, which does not need a trusted folder.
    public var trustQuestion: TrustQuestion? { externalSessionCard == nil ? loadedSession?.trustQuestion : nil }

    public func isFound(_ row: TimelineRow) -> Bool { foundID.map(row.belongs) == true }

    /// The label of the Stop button, or nil while there is nothing to stop.
    public var stopLabel: String? {
        ChatWording.stopLabel(for: sessionState)
    }

    /// Shows what was loaded last time, then follows the session until its task is cancelled.
    public func run() async {
        await composer.loadDraft()
        if foundID == nil { await loadCache() }
        async let _: Void = workspace.keepFresh { [self] in await loadSchedules() }
        await workspace.lifecycle.whileActive { [self] in
            // Reports presence, so that the server sends no alerts for the session on screen.
            let looking = Task { await workspace.connection.client.look(at: sessionID) }
            defer { looking.cancel() }
            while await follow() {
                failures += 1
                guard await workspace.platform.wait(ILSClient.backOff(afterFailures: failures)) else { break }
            }
            saveCache()
        }
    }

    public func retry() { workspace.lifecycle.restart() }

    public func send() async {
        let isSent = await composer.send { question in
            loadedSession?.trustQuestion = question
            sendsOnceTrusted = true
        }
        guard isSent else { return }
        loadedSession?.trustQuestion = nil
        showEnd()
    }

    public func resend(_ text: String, messageID: String) async {
        guard let id = UUID(uuidString: messageID) else { return }
        // The server finds the stored message and its attachments by id. The prompt only has to be non-empty.
        let prompt = text.isEmpty ? "(attachments)" : text
        await workspace.attempt { try await $0.send(prompt, to: sessionID, messageId: id) }
    }

    public var outbox: Outbox { workspace.outbox }

    /// Takes a message out of the queue, and with `edits` puts it back into the composer.
    public func unqueue(_ messageID: String, edits: Bool) async {
        let target = MessageTarget(messageId: messageID)
        let drop = { (client: ILSClient) in
            try await client.call(Routes.takeBackQueued, id: self.sessionID, body: target)
        }
        if edits {
            await takeBack(messages(.queued).filter { $0.id == messageID }, by: drop)
        } else {
            await workspace.attempt(drop)
        }
    }

    public func accept(_ offer: ContinueOffer) async {
        guard
            let session = await workspace.attempt({
                try await $0.continueSession(sessionID, afterLimit: offer.afterLimit)
            })
        else { return }
        workspace.note(session)
        showEnd()
    }

    /// Whether what is typed can be the answer to a card, in place of a message that would wait behind it.
    public var canDenyWithText: Bool {
        deniableCard != nil && !composer.isCommand && !composer.text.allSatisfy(\.isWhitespace)
    }

    public func denyWithText() async {
        guard let card = deniableCard else { return }
        let answer = PermissionAnswer(.deny, reason: composer.text)
        guard await workspace.attempt({ try await $0.answer(card.requestID, with: answer) }) != nil else { return }
        if composer.text == answer.reason { composer.text = "" }
    }

    /// The next session that waits, once this one no longer does.
    public var nextWaiting: InboxModel.Entry? {
        workspace.inbox.entries.contains { $0.sessionID == sessionID } ? nil : workspace.inbox.entries.first
    }

    private var deniableCard: ApprovalCard? {
        guard sessionState.status == .waiting else { return nil }
        return rows.lazy.compactMap { if case .approval(let card) = $0.content { card } else { nil } }.first(
            where: \.takesReason)
    }

    public func showSchedules() { workspace.navigation.go(to: .schedules) }

    public func takeBackUnsent() async {
        await takeBack(messages(.unsent)) { try await $0.call(Routes.takeBackUnsent, id: sessionID) }
    }

    public func stop() async {
        await takeBack(messages(.queued)) {
            let stopped = try await $0.cancelTurn(in: sessionID)
            return UnsentMessages(
                droppedPrompts: stopped.droppedPrompts ?? [], attachments: stopped.droppedAttachments ?? [])
        }
    }

    public func trust() async {
        guard let path = trustQuestion?.path, await workspace.attempt({ try await $0.trustFolder(path) }) != nil else {
            return
        }
        loadedSession?.trustQuestion = nil
        if sendsOnceTrusted { await send() } else { try? await workspace.connection.client.prepareSession(sessionID) }
        sendsOnceTrusted = false
    }

    public func showEarlier() async {
        if let page = await load(window.earlier) { window.add(earlier: page) }
        isAtEnd = false
        draw()
    }

    public func showLater() async {
        if let page = await load(window.later) { window.add(later: page) }
        isAtEnd = false
        draw()
    }

    /// A tall row also pushes the end out of sight, so that alone does not stop the following.
    public func noteEnd(isShowing: Bool) {
        showsEnd = isShowing
        if isShowing { (isAtEnd, scrollTarget) = (true, nil) }
    }

    /// `distance` is positive if the finger has moved down, which leads to earlier rows.
    public func noteDrag(by distance: Double) {
        let follows = distance < 0 && showsEnd
        if follows != isAtEnd { isAtEnd = follows }
        if scrollTarget != nil { scrollTarget = nil }
    }

    public func noteDragEnded() { if showsEnd { isAtEnd = true } }

    /// The keyboard or a growing composer has changed the room for the rows.
    public func noteResize() { if isAtEnd && !hasLater { scroll(to: scrollTarget) } }

    public func showEnd() {
        window.leavePast()
        isAtEnd = true
        draw()
        scroll(to: nil)
    }

    public func approval(for card: ApprovalCard) -> ApprovalModel { ApprovalModel(card, in: workspace) }

    func messages(_ delivery: Delivery) -> [Message] {
        window.timeline.messages.filter { $0.delivery == delivery && ShellRecord($0.content) == nil }
    }

    /// Drops queued messages and returns them to the composer. If the response is lost, the server may still have
    /// dropped them, and duplicating their text is better than losing it.
    func takeBack(_ messages: [Message], by drop: (ILSClient) async throws -> UnsentMessages) async {
        // The text that is being sent must stay at the start of the box, where its receipt finds it.
        let shown =
            composer.isSending ? [] : messages.map(\.markdown)
        let isRepeated = composer.removeFromFront(shown)
        composer.takeBack(UnsentMessages(droppedPrompts: shown))
        (takeBackCount, perhapsDropped) = (takeBackCount + 1, [])
        let number = takeBackCount
        let dropped: UnsentMessages
        do {
            dropped = try await workspace.connection.perform(drop)
        } catch {
            workspace.toasts.show(error)
            // A later tap can reach the server first, and the composer then holds the only copy.
            guard number == takeBackCount else { return }
            // A refusal means that nothing was dropped, unless an earlier tap has done that.
            if (error as? ILSError)?.code == .conflict, !isRepeated { composer.removeFromFront(shown) }
            if error.isConnectionFailure, !shown.isEmpty { perhapsDropped = messages }
            return
        }
        // An answer with nothing may be that of a second tap, so the text then stays.
        if !dropped.droppedPrompts.isEmpty { composer.removeFromFront(shown) }
        composer.takeBack(dropped)
    }

    /// Follows the session's events. Returns whether a retry may help.
    private func follow() async -> Bool {
        let connection = workspace.connection
        do {
            for try await update in connection.client.events(in: sessionID) {
                switch update {
                case .connected: connection.noteAnswer()
                case .event(let event): try await apply(event)
                case .reconnecting(_, let error):
                    connection.note(error)
                    state.fail(with: error)
                }
            }
        } catch let error as ILSError {
            connection.note(error)
            if error.code == .notFound {
                (state, window) = (.loading, ChatWindow(sessionID: sessionID))
                workspace.forget(sessionID)
            }
            // The loaded content stays on screen, so nothing else would show that live updates have stopped.
            if state == .loaded, error.code != nil, error.code != .unauthorized, failures == 0 {
                workspace.toasts.show(error)
            }
            state.fail(with: error)
            return error.code != .notFound && error.code != .unauthorized
        } catch {}
        return false
    }

    private func apply(_ event: ChatEvent) async throws {
        if event == .reset {
            let page = try await loadEnd()
            let found = state == .loaded ? nil : try await loadFound()
            try await loadSession()
            window.load(end: page)
            // If the session still has them, their copies in the composer would be sent a second time.
            if page.items.contains(where: { $0.id == perhapsDropped.first?.id }) {
                composer.removeFromFront(perhapsDropped.map(\.markdown))
            }
            perhapsDropped = []
            // Only on the first load. On a reconnect, drawing now would remove the approval cards and their typed text
            // until the cards are replayed.
            if state != .loaded { drawFirst(found: found) }
            (state, failures) = (.loaded, 0)
            Task { await composer.settleLastSend() }
        }
        window.apply(event)
        switch event {
        case .state, .system(SystemEvent(.runChanged)): Task { try? await loadSession() }
        default: break
        }
        if event == .done {
            saveCache()
            Task { await loadSchedules() }
        }
        drawSoon()
    }

    private func loadEnd() async throws -> Page<Message> {
        let client = workspace.connection.client
        guard let session else { return try await client.lastMessages(in: sessionID, limit: ChatWindow.pageSize) }
        return try await client.lastMessages(of: session, limit: ChatWindow.pageSize)
    }

    private func loadFound() async throws -> Page<Message>? {
        guard let foundID else { return nil }
        return try await workspace.connection.client.messages(
            in: sessionID, around: foundID, limit: ChatWindow.pageSize)
    }

    private func drawFirst(found: Page<Message>?) {
        guard let found else { return draw() }
        window.jump(to: found)
        draw()
        guard let row = rows.first(where: isFound) else {
            return workspace.toasts.show("That message is no longer in this session.")
        }
        isAtEnd = false
        scroll(to: row.id)
    }

    private func scroll(to rowID: String?) {
        scrollTarget = rowID
        scrollRequests += 1
    }

    private func drawSoon() {
        guard !isDrawPending else { return }
        isDrawPending = true
        Task {
            try? await workspace.platform.pause(Self.batchInterval)
            isDrawPending = false
            draw()
        }
    }

    private func draw() {
        let fresh = layout.rows(of: window.shown, in: session?.projectPath ?? "")
        if window.timeline.state.status == .waiting, sessionState.status != .waiting { approvalsAsked += 1 }
        if window.timeline.state.status.isBusy, !sessionState.status.isBusy { workspace.noteWorkBegan() }
        if sessionState != window.timeline.state { sessionState = window.timeline.state }
        if case let bar = TaskBar(window.timeline.tasks), bar != taskBar { taskBar = bar }
        (hasEarlier, hasLater) = (window.earlier != nil, window.isInPast)
        guard fresh != rows else { return }
        // A long card is read from its start.
        let longCard = fresh.first { if case .approval(let card) = $0.content { card.reminder != nil } else { false } }
        let isNew = longCard.map { card in !rows.contains { $0.id == card.id } } == true
        rows = fresh
        if isAtEnd && !hasLater { scroll(to: isNew ? longCard?.id : nil) }
    }

    private func load(_ stretch: Window?) async -> Page<Message>? {
        guard let stretch else { return nil }
        return await workspace.attempt {
            try await $0.messages(in: sessionID, offset: stretch.offset, limit: stretch.limit)
        }
    }

    private func loadSession() async throws {
        sessionRequests += 1
        let request = sessionRequests
        let session = try await workspace.connection.client.session(sessionID)
        // Ignores a stale response, which could wrongly show or hide the composer.
        guard request == sessionRequests || loadedSession == nil else { return }
        loadedSession = session
        workspace.note(session)
    }

    private func loadSchedules() async {
        guard let listed = try? await workspace.connection.client.schedules(sessionId: sessionID) else { return }
        schedules = listed.items.filter { $0.isAfterLimit != true }
    }

    private func loadCache() async {
        guard state == .loading, let cached = await ChatCache(workspace.cache).load(sessionID) else { return }
        loadedSession = cached.session
        window.load(end: cached.end)
        state = .loaded
        draw()
    }

    private func saveCache() {
        guard state == .loaded, let session, !workspace.deleted.contains(sessionID) else { return }
        let entry = ChatCache.Entry(session: session, end: window.end)
        Task { [cache = ChatCache(workspace.cache)] in await cache.save(entry) }
    }
}
