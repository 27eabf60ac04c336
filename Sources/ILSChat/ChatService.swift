import HostSystem
import ILSCore
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// The entry point for chats. A turn belongs to the server: clients come and go without affecting it.
///
/// It owns the open sessions. There is no lock, so calls interleave at every `await`. `load` checks `open` again after
/// its last `await`, so there is only one `ChatSession` for each session, and that actor orders its own operations.
package actor ChatService {
    /// What a session starts from, besides its record: the messages that the transcripts may lack, and its tasks.
    typealias Stored = (messages: [Message], tasks: [SessionTask])
    typealias MakeSession = @Sendable (SessionRecord, Stored) -> ChatSession

    private let library: TranscriptLibrary
    private let pending: PendingMessages
    private let tasks: TaskStore
    private let approvals: PendingApprovals
    private let checkpoints: CheckpointStore
    private let recorder: TurnRecorder
    private let settings: ServiceSettings
    private let makeSession: MakeSession
    private var open = OpenSessions()
    /// The sessions that are being erased, and so cannot be opened.
    private var erasing: Set<String> = []
    private var isShuttingDown = false

    init(
        library: TranscriptLibrary, pending: PendingMessages, approvals: PendingApprovals, checkpoints: CheckpointStore,
        tasks: TaskStore, recorder: TurnRecorder, settings: ServiceSettings,
        makeSession: @escaping MakeSession
    ) {
        (self.library, self.pending, self.approvals, self.settings) = (library, pending, approvals, settings)
        (self.checkpoints, self.tasks, self.recorder, self.makeSession) = (checkpoints, tasks, recorder, makeSession)
    }

    private nonisolated var catalog: SessionCatalog { library.catalog }

    /// Stores the message and hands it to Claude. The subscription has all events from its acceptance on.
    package func send(_ prompt: Prompt, to sessionID: String) async throws -> (receipt: Receipt, events: Subscription) {
        try SessionRules.check(prompt: prompt.prompt, attachments: prompt.attachments ?? [])
        let id = try prompt.messageId.map { try Identifier.parse($0, as: "messageId") } ?? Identifier.make()
        return (
            Receipt(messageId: id),
            try await session(sessionID).send(prompt.prompt, with: prompt.attachments ?? [], id: id)
        )
    }

    /// Follows a session from after an event, or from now. Opening a session is a hint to start its process.
    package func attach(to sessionID: String, after lastEventID: Int?) async throws -> Subscription {
        let session = try await session(sessionID)
        Task { await session.prepare() }
        return await session.attach(after: lastEventID)
    }

    package func prepare(_ sessionID: String) async throws { try await session(sessionID).prepare() }

    package func cancel(_ sessionID: String, everything: Bool) async throws -> Cancellation {
        guard !isShuttingDown else { throw APIError.shuttingDown }
        return try await session(sessionID).cancel(everything: everything)
    }

    package func takeBackUnsent(in sessionID: String) async throws -> UnsentMessages {
        try await session(sessionID).takeBackUnsent()
    }

    package func takeBackQueued(_ messageID: String, in sessionID: String) async throws -> UnsentMessages {
        try await session(sessionID).takeBackQueued(Identifier.parse(messageID, as: "messageId"))
    }

    /// `ContinuationRequest` describes `afterLimit`.
    package func continueSession(_ sessionID: String, afterLimit: Bool?) async throws -> Session {
        let session = try await session(sessionID)
        guard let afterLimit else { return try await session.continueNow() }
        return try await session.setContinuesAfterLimit(afterLimit)
    }

    /// For a client that never got the answer to a message. Throws `notFound` unless the message was accepted.
    package func receipt(for messageID: String, in sessionID: String) async throws -> Receipt {
        let id = try Identifier.parse(messageID, as: "messageId")
        guard try await session(sessionID).hasAccepted(id) else {
            throw APIError(.notFound, "This session has accepted no message with this messageId.")
        }
        return Receipt(messageId: id)
    }

    /// Call it while a device shows the session.
    package func markRead(_ sessionID: String) async {
        if catalog.storedRecord(sessionID)?.outcome.isUnread == true { try? await load(sessionID).markRead() }
    }

    /// The sessions that wait for an answer or are unread.
    package nonisolated var sessionsInNeed: Set<String> { Set(catalog.unreadIDs + approvals.waiting.map(\.sessionId)) }

    /// Oldest first.
    package nonisolated var waitingPermissions: [Permission] {
        approvals.waiting.map { waiting in
            var permission = waiting
            let session = catalog.session(waiting.sessionId)
            permission.sessionTitle = session?.title
            permission.projectPath = session?.projectPath
            return permission
        }
    }

    package func answer(_ requestID: String, with answer: PermissionAnswer) async throws {
        guard [.allow, .allowAlways, .deny].contains(answer.decision) else {
            throw APIError(.validation, "The decision must be allow, allowAlways or deny.")
        }
        if let mode = answer.mode { try SessionRules.check(mode, field: "mode") }
        try settings.checkAllowed(answer.mode)
        guard !isShuttingDown else { throw APIError.shuttingDown }
        try await session(approvals.session(awaiting: requestID)).answer(requestID, with: answer)
    }

    /// Forwards transcript and external process changes to the open sessions, until its task is cancelled.
    package func follow(transcripts: AsyncStream<Set<String>>, externalProcesses: AsyncStream<Set<String>>) async {
        await untilFirstReturns(
            { for await ids in transcripts { await self.tell(ids) { await $0.transcriptChanged() } } },
            { for await ids in externalProcesses { await self.tell(ids) { await $0.externalProcessChanged() } } })
    }

    private func tell(_ claudeIDs: Set<String>, _ news: @escaping @Sendable (ChatSession) async -> Void) {
        for case let session? in claudeIDs.map({ open[catalog.owner(of: $0)] }) { Task { await news(session) } }
    }

    /// A session that is not open has no clients to tell.
    func publish(_ event: SystemEvent, in sessionID: String) async { await open[sessionID]?.publish(.system(event)) }

    /// Lets running chats pick up skills and plugins that have changed.
    package func reloadExtensions() async {
        for session in open.values { await session.reloadExtensions() }
    }

    /// Has every chat connect to an MCP server again, after a login.
    package func reconnect(server name: String) async {
        for session in open.values { await session.reconnect(server: name) }
    }

    func endUntrustedProcesses() async throws {
        try await withThrowingDiscardingTaskGroup { group in
            for session in open.values { group.addTask { try await session.endProcessIfForbidden() } }
        }
    }

    /// For a session whose first message was refused.
    func discardIfUnused(_ id: String) async throws {
        if try await open[id]?.discardIfUnused() == true { open[id] = nil }
    }

    /// Closes these sessions until `endErasing`. Returns those that are still in the trash.
    func beginErasing(_ records: [SessionRecord]) async -> [SessionRecord] {
        erasing = Set(records.map(\.id))
        var closed: [SessionRecord] = []
        for record in records {
            guard await open[record.id]?.retireIfDeleted() ?? (catalog.storedRecord(record.id)?.deletedAt != nil) else {
                continue
            }
            open[record.id] = nil
            closed.append(record)
        }
        return closed
    }

    func endErasing() { erasing = [] }

    func removeAttachments(of sessionID: String) async throws { try await pending.removeAttachments(of: sessionID) }

    /// Gives an earlier part of a transcript to its session, and to the forks that share it.
    package func insert(_ earlier: DisplacedTranscript) async throws {
        let sharing = catalog.records.filter { $0.segments.contains { $0.claudeID == earlier.originalID } }
        for id in Set(sharing.map(\.id) + [catalog.owner(of: earlier.originalID)]) {
            guard try await record(id) != nil else { continue }
            try await load(id).insert(earlier)
        }
    }

    /// Takes back the processes that the last run of the server left. Call it once, before any request is served.
    /// With `onlyToEnd`, they get no further message.
    package func takeBackProcesses(onlyToEnd: Bool = false) async throws {
        let left = try await checkpoints.load()
        var unfinished: [String: RecordedTurn] = [:]
        for turn in await recorder.unfinished().reversed() {
            // Only the turn that a process is still in can go on.
            if left[turn.sessionID]?.checkpoint?.turn.isInTurn == true, unfinished[turn.sessionID] == nil {
                unfinished[turn.sessionID] = turn
            } else {
                Task { await recorder.end(turn, usedTools: true, unseen: true) }
            }
        }
        await withDiscardingTaskGroup { [unfinished] group in
            for id in Set(left.keys).union(catalog.records.filter(\.status.isBusy).map(\.id)) {
                group.addTask {
                    if let session = try? await self.load(id, hasProcess: true) {
                        return await session.takeBack(left[id], unfinished: unfinished[id], onlyToEnd: onlyToEnd)
                    }
                    await offload { left[id]?.handle.end() }
                    self.checkpoints.remove(id)
                }
            }
        }
    }

    /// The sessions whose processes work, wait for an answer, or have background tasks or scheduled jobs.
    package nonisolated var workingSessions: [Session] {
        catalog.records.filter { $0.status.isBusy || $0.backgroundTasks != nil || !$0.jobs.isEmpty }.map(
            catalog.session)
    }

    /// Ends the idle processes. With `endsWork` it also interrupts every turn, keeping what was written, and ends the
    /// other processes. Otherwise those live on for the next server.
    package func shutDown(endsWork: Bool) async {
        isShuttingDown = true
        await withTaskGroup(of: Void.self) { group in
            for session in open.values {
                group.addTask { if endsWork { await session.shutDown() } else { await session.leaveRunning() } }
            }
        }
    }

    package func session(_ id: String, evenIfDeleted: Bool = false) async throws -> ChatSession {
        // Claude's id of a transcript also leads to its session.
        let session = try await load(catalog.owner(of: Identifier.parse(id, as: "session id")))
        if !evenIfDeleted { try await session.checkNotDeleted() }
        return session
    }

    /// An external session exists for as long as its transcript does, whether or not it has been indexed yet.
    private func record(_ id: String) async throws -> SessionRecord? {
        if let known = await open[id]?.record ?? catalog.storedRecord(id) {
            if known.source == .ils || catalog.transcript(of: known.claudeID) != nil { return known }
            return await library.name(of: known.claudeID) == nil ? nil : known
        }
        var facts = catalog.transcript(of: id)?.facts
        if facts?.folder == nil { facts = try await library.facts(of: id) }
        return facts.flatMap { SessionRecord(terminal: id, facts: $0) }
    }

    /// Unless `hasProcess`, a task that was running has ended with an earlier server.
    private func load(_ id: String, hasProcess: Bool = false) async throws -> ChatSession {
        guard let record = try await record(id) else { throw APIError(.notFound, "There is no session with this id.") }
        if let session = open[id] { return session }
        var stored = try await tasks.all(in: id)
        if let session = open[id] { return session }
        for (index, task) in stored.enumerated() where task.isRunning && (!hasProcess || task.kind == .shell) {
            stored[index].status = .stopped
            guard task.kind == .shell else { continue }
            let output = try await tasks.output(of: task.id, in: id) ?? TaskOutput()
            _ = try await pending.add(ShellRecord(of: task, printing: output).text, with: [], id: task.id, to: id)
            tasks.save(stored[index], in: id)
        }
        let messages = try await pending.messages(of: id)
        guard !isShuttingDown else { throw APIError.shuttingDown }
        guard !erasing.contains(id) else { throw APIError(.notFound, "This session is being erased.") }
        // Another request may have loaded it meanwhile, and there must never be two.
        let session = open[id] ?? makeSession(record, (messages, stored))
        open[id] = session
        await session.stayOpen()
        return session
    }
}
