import HostSystem
import ILSPresentation
import ILSShared

/// Talking to sessions. A turn belongs to the server: clients come and go without affecting it.
package actor ChatService {
    private let context: ChatContext
    private var open: [String: ChatSession] = [:]
    private var isShuttingDown = false

    init(context: ChatContext) { self.context = context }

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
        try await session(sessionID).cancel(everything: everything)
    }

    package func takeBackUnsent(in sessionID: String) async throws -> UnsentMessages {
        try await session(sessionID).takeBackUnsent()
    }

    /// For a client that never got the answer to a message. Throws `notFound` unless the message was accepted.
    package func receipt(for messageID: String, in sessionID: String) async throws -> Receipt {
        let id = try Identifier.parse(messageID, as: "messageId")
        guard try await session(sessionID).hasAccepted(id) else {
            throw APIError(.notFound, "This session has accepted no message with this messageId.")
        }
        return Receipt(messageId: id)
    }

    /// Oldest first.
    package nonisolated var waitingPermissions: [Permission] {
        context.approvals.waiting.map { waiting in
            var permission = waiting
            let session = context.catalog.session(waiting.sessionId)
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
        try context.settings.checkAllowed(answer.mode)
        try await session(context.approvals.session(awaiting: requestID)).answer(requestID, with: answer)
    }

    /// Passes on what happens outside ILS to the sessions that are open, until its task is cancelled.
    func follow(transcripts: AsyncStream<Set<String>>) async {
        await untilFirstReturns(
            { for await ids in transcripts { await self.tell(ids) { await $0.transcriptChanged() } } },
            { for await ids in self.context.desk.changes { await self.tell(ids) { await $0.holderChanged() } } })
    }

    private func tell(_ claudeIDs: Set<String>, _ news: @escaping @Sendable (ChatSession) async -> Void) {
        for case let session? in claudeIDs.map({ open[context.catalog.owner(of: $0)] }) { Task { await news(session) } }
    }

    /// Lets running chats pick up skills and plugins that have changed.
    func reloadExtensions() async {
        for session in open.values { await session.reloadExtensions() }
    }

    func endUntrustedProcesses() async throws {
        try await withThrowingDiscardingTaskGroup { group in
            for session in open.values { group.addTask { try await session.endProcessIfUntrusted() } }
        }
    }

    /// Gives an earlier part of a transcript to its session, and to the forks that share it.
    func insert(_ earlier: DisplacedTranscript) async throws {
        let sharing = context.catalog.records.filter { $0.segments.contains { $0.claudeID == earlier.originalID } }
        for id in Set(sharing.map(\.id) + [context.catalog.owner(of: earlier.originalID)]) {
            guard try await record(id) != nil else { continue }
            try await load(id).insert(earlier)
        }
    }

    /// Interrupts every turn, keeping what was written, and ends every process.
    package func shutDown() async {
        isShuttingDown = true
        await withTaskGroup(of: Void.self) { group in
            for session in open.values { group.addTask { await session.shutDown() } }
        }
    }

    func session(_ id: String, evenIfDeleted: Bool = false) async throws -> ChatSession {
        // Claude's id of a transcript also leads to its session.
        let session = try await load(context.catalog.owner(of: Identifier.parse(id, as: "session id")))
        if !evenIfDeleted { try await session.checkNotDeleted() }
        return session
    }

    /// A terminal session exists for as long as its transcript does, whether or not the index has come to it.
    private func record(_ id: String) async throws -> SessionRecord? {
        if let known = await open[id]?.record ?? context.catalog.storedRecord(id) {
            if known.source == .ils || context.catalog.transcript(of: known.claudeID) != nil { return known }
            return await context.library.name(of: known.claudeID) == nil ? nil : known
        }
        var facts = context.catalog.transcript(of: id)?.facts
        if facts?.folder == nil { facts = try await context.library.facts(of: id) }
        return facts.flatMap { SessionRecord(terminal: id, facts: $0) }
    }

    private func load(_ id: String) async throws -> ChatSession {
        guard let record = try await record(id) else { throw APIError(.notFound, "There is no session with this id.") }
        if let session = open[id] { return session }
        let held = try await context.held.messages(of: id)
        guard !isShuttingDown else { throw APIError.shuttingDown }
        // Another request may have loaded it meanwhile, and there must never be two.
        let session = open[id] ?? ChatSession(record: record, held: held, context: context)
        open[id] = session
        return session
    }
}
