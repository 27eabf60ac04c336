import ILSChat
import ILSCore
import ILSGit
import ILSHistory
import ILSLinks
import ILSShared

/// What the pages of a session need, from this machine or from the linked one that its `SessionAddress` names.
/// A linked machine gives only data, which is rendered here.
final class SessionGateway: Sendable {
    private let links: LinkService
    private let chat: ChatServices
    private let git: GitServices
    private let core: CoreServices

    init(links: LinkService, chat: ChatServices, git: GitServices, core: CoreServices) {
        (self.links, self.chat, self.git, self.core) = (links, chat, git, core)
    }

    /// Nil for a session of this machine.
    func remote(_ sessionID: String) throws -> (link: Link, id: String)? {
        let address = SessionAddress(sessionID)
        return try address.machineID.map { try (links.link($0), Identifier.parse(address.id, as: "session id")) }
    }

    func session(_ id: String, evenIfDeleted: Bool = false) async throws -> Session {
        guard let (link, id) = try remote(id) else {
            var session = try await chat.sessions.session(id, evenIfDeleted: evenIfDeleted)
            session.machineName = links.all.isEmpty ? nil : links.ownName
            return session
        }
        return try await shown(link.session(id), on: link)
    }

    func messages(in id: String, subagent: String? = nil, _ range: MessageRange) async throws -> Page<Message> {
        guard let (link, id) = try remote(id) else {
            return try await chat.messages.messages(in: id, subagent: subagent, range)
        }
        let fetch = { (query: QueryFields) in
            try await link.call(Routes.messages, id: id, query: query + ["subagent": subagent])
        }
        switch range {
        case .last(let limit): return try await fetch(["last": true, "limit": limit])
        case .around(let messageID, let limit):
            return try await fetch(["around": messageID, "last": true, "limit": limit])
        case .from(let offset, let limit): return try await fetch(["offset": offset, "limit": min(limit, 500)])
        }
    }

    /// It starts with a `reset`, since no log holds event 0. A linked machine's events last while `source` is held.
    func events(of id: String) async throws -> (subscription: Subscription, source: PeerEvents?) {
        guard let (link, id) = try remote(id) else { return (try await chat.service.attach(to: id, after: 0), nil) }
        let events = try await link.events(PeerRequest(Routes.events.route, id: id, query: ["lastEventId": 0]))
        return (events.subscription, events)
    }

    // MARK: The session as a whole

    func fork(_ id: String, _ request: ForkRequest) async throws -> Session {
        guard let (link, id) = try remote(id) else { return try await chat.sessions.fork(id, request) }
        return try await shown(link.call(Routes.forkSession, id: id, body: request), on: link)
    }

    func adopt(_ id: String, takingOver: Bool) async throws -> Session {
        guard let (link, id) = try remote(id) else { return try await chat.sessions.adopt(id, takingOver: takingOver) }
        return try await shown(
            link.call(Routes.adoptSession, id: id, body: AdoptionRequest(takeOver: takingOver)), on: link)
    }

    func update(_ id: String, with change: SessionChange) async throws -> Session {
        guard let (link, id) = try remote(id) else { return try await chat.sessions.update(id, with: change) }
        return try await shown(link.call(Routes.updateSession, id: id, body: change), on: link)
    }

    func restore(_ id: String) async throws -> Session {
        guard let (link, id) = try remote(id) else { return try await chat.sessions.restore(id) }
        return try await shown(link.call(Routes.restoreSession, id: id), on: link)
    }

    func delete(_ id: String) async throws {
        guard let (link, id) = try remote(id) else { return try await chat.sessions.delete(id) }
        _ = try await link.call(Routes.deleteSession, id: id)
    }

    // MARK: The composer

    func files(matching text: String, in id: String) async throws -> [String] {
        guard let (link, id) = try remote(id) else { return try await chat.service.files(matching: text, in: id) }
        return try await link.call(Routes.files, id: id, query: ["q": text]).items
    }

    func commands(in id: String) async throws -> [SlashCommand] {
        guard let (link, id) = try remote(id) else { return try await chat.service.commands(in: id) }
        return try await link.call(Routes.commands, id: id, query: ["limit": 500]).items
    }

    func models(for id: String) async throws -> [ClaudeModel] {
        guard let (link, _) = try remote(id) else { return try await core.claude.models() }
        return try await link.call(Routes.models).items
    }

    func allowsBypass(in id: String) throws -> Bool {
        try remote(id)?.link.mirror.allowsBypass ?? core.settings.allowsBypass
    }

    func contextBreakdown(of id: String) async throws -> ContextBreakdown {
        guard let (link, id) = try remote(id) else { return try await chat.service.session(id).contextBreakdown() }
        return try await link.call(Routes.context, id: id)
    }

    func answer(aside question: String, in id: String) async throws -> String {
        guard let (link, id) = try remote(id) else { return try await chat.service.session(id).answer(aside: question) }
        return try await link.call(Routes.askAside, id: id, body: SideQuestion(question: question)).answer
    }

    // MARK: Tasks

    /// Oldest first.
    func tasks(in id: String) async throws -> [SessionTask] {
        guard let (link, id) = try remote(id) else { return try await chat.service.session(id).currentTasks() }
        return try await link.call(Routes.tasks, id: id, query: ["limit": 500]).items.sorted {
            $0.startedAt < $1.startedAt
        }
    }

    /// `hasFile` says whether the rest of an output that is cut can be downloaded.
    func output(of taskID: String, in id: String) async throws -> (task: SessionTask, output: TaskOutput, hasFile: Bool)
    {
        guard let (link, peersID) = try remote(id) else {
            let session = try await chat.service.session(id)
            let (task, output) = try await (session.task(taskID), session.output(of: taskID))
            return (task, output, output.isTruncated ? await session.file(of: task) != nil : false)
        }
        guard let task = try await tasks(in: id).first(where: { $0.id == taskID }) else {
            throw APIError(.notFound, "This session has no such task.")
        }
        return (task, try await link.call(Routes.taskOutput, id: peersID, name: taskID), true)
    }

    // MARK: Review

    func changes(in session: Session, _ query: ChangeQuery) async throws -> SessionChanges {
        guard let (link, id) = try remote(session.id) else {
            return try await git.review.changes(in: session, chat.service.resolved(query, in: session.id))
        }
        return try await link.call(Routes.changes, id: id, query: query.fields)
    }

    func diff(of path: String, in session: Session, _ query: ChangeQuery, context: Int?, revealing: Bool) async throws
        -> GitDiff
    {
        guard let (link, id) = try remote(session.id) else {
            return try await git.review.diff(
                of: path, in: session, chat.service.resolved(query, in: session.id), context: context,
                revealing: revealing)
        }
        return try await link.call(
            Routes.changeDiff, id: id, query: query.fields + ["path": path, "context": context, "reveal": revealing])
    }

    func comments(in session: Session) async throws -> [ReviewComment] {
        guard let (link, id) = try remote(session.id) else { return try await git.comments.all(in: session) }
        return try await link.call(Routes.comments, id: id).items
    }

    func pastRewinds(in session: Session) async throws -> [PastRewind] {
        guard let (link, id) = try remote(session.id) else { return try await git.undo.pastRewinds(in: session) }
        return try await link.call(Routes.pastRewinds, id: id).items
    }

    func rewindFiles(_ request: RewindRequest, in id: String, isPreview: Bool) async throws -> Rewind {
        guard let (link, id) = try remote(id) else {
            return try await chat.service.rewindFiles(request, in: id, isPreview: isPreview)
        }
        return try await isPreview
            ? link.call(Routes.previewRewind, id: id, query: request.fields)
            : link.call(Routes.rewind, id: id, body: request)
    }

    func undoRewind(_ request: RewindUndoRequest, in id: String, isPreview: Bool) async throws -> Rewind {
        guard let (link, id) = try remote(id) else {
            return try await chat.service.undoRewind(request, in: id, isPreview: isPreview)
        }
        return try await isPreview
            ? link.call(Routes.previewRewindUndo, id: id, query: ["undoId": request.undoId])
            : link.call(Routes.undoRewind, id: id, body: request)
    }

    private func shown(_ peers: Session, on link: Link) throws -> Session {
        var session = peers
        session.id = links.address(of: try Identifier.parse(peers.id, as: "id in \(link.name)’s reply"), on: link.id)
        (session.machineId, session.machineName) = (link.id, link.name)
        return session
    }
}

extension Session {
    var isOnLinkedMachine: Bool { SessionAddress(id).machineID != nil }
}
