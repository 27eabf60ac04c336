import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// Creates, lists, changes and forks sessions.
package struct SessionService: Sendable {
    let library: TranscriptLibrary
    let store: SessionStore
    let retention: TranscriptRetention
    let trust: TrustService
    let projects: ProjectService
    let supervisor: ProcessSupervisor
    let settings: ServiceSettings
    let clock: any TimeSource
    let chat: ChatService
    let folders: FolderBrowser

    let watcher: TranscriptWatcher
    let git: SessionGit

    /// Newest first.
    package func list(_ filter: SessionFilter = SessionFilter(), window: Window) async throws -> Page<Session> {
        guard [nil, .ils, .external].contains(filter.source) else {
            throw APIError(.validation, "The source must be ils or external.")
        }
        let page = try library.catalog.page(filter, in: window)
        if page.items.contains(where: { $0.check != nil }) { await git.checks.lookForEdits(in: page.items) }
        return page
    }

    /// Starts a scan for transcripts in the background.
    package func rescan() { watcher.scanSoon() }

    package func session(_ id: String, evenIfDeleted: Bool = false) async throws -> Session {
        let open = try await chat.session(id, evenIfDeleted: evenIfDeleted)
        await open.followFolder()
        var session = await open.current
        if session.check != nil { await git.checks.lookForEdits(in: [session]) }
        if await offload({ [path = session.projectPath] in Files.isFolder(path) }) {
            session.trustQuestion = try await trust.question(about: session.projectPath)
        } else {
            session.isFolderMissing = true
        }
        return session
    }

    package func trust(_ path: String) async throws -> TrustedFolder {
        try await trust.grant(folders.resolve(path))
    }

    package func trustQuestion(about path: String?) async throws -> TrustQuestion? {
        try await trust.question(about: folders.resolve(path))
    }

    /// Also ends the `claude` processes that ILS runs there. The id is that of a project or a trusted folder.
    package func endTrust(in projectID: String) async throws {
        let id = try Identifier.parse(projectID, as: "projectId")
        let listed = try await trust.all().first { $0.id == id }
        let path = if let listed { listed.path } else { try await projects.project(id).path }
        try await trust.end(path)
        try await chat.endUntrustedProcesses()
    }

    package func adopt(_ id: String, takingOver: Bool, trusting: Bool = false) async throws -> Session {
        if trusting { _ = try await trust(session(id).projectPath) }
        return try await chat.session(id).adopt(takingOver: takingOver)
    }

    package func release(_ id: String) async throws -> Session { try await chat.session(id).release() }

    package func create(_ request: NewSession) async throws -> Session {
        try await create(request, id: Identifier.make())
    }

    package func update(_ id: String, with change: SessionChange) async throws -> Session {
        try await chat.session(id).update(change)
    }

    package func delete(_ id: String) async throws { try await chat.session(id).moveToTrash() }

    package func restore(_ id: String) async throws -> Session {
        try await chat.session(id, evenIfDeleted: true).restore()
    }

    /// The fork has no transcript until its first message. It always shows its parent's messages up to the fork point.
    package func fork(_ id: String, _ request: ForkRequest) async throws -> Session {
        let parent = try await chat.session(id)
        await parent.followFolder()
        if request.trust == true { try await trust.grant(parent.record.path) }
        try await supervisor.checkFolder(parent.record.path)
        // The user's last commands come after all that the transcript has.
        let shells = try await parent.unsentShells()
        let lastShell = shells.firstIndex { $0.task.id == request.atMessageId?.lowercased() }
        let shellCount = request.atMessageId == nil ? shells.count : lastShell.map { $0 + 1 } ?? 0
        let point = try await parent.forkPoint(at: lastShell == nil ? request.atMessageId : nil)
        let source = await parent.record
        let forkID = Identifier.make()
        var fork = SessionRecord(id: forkID, path: source.path, claudeIDs: [forkID], createdAt: clock.now)
        fork.segments.insert(contentsOf: point.segments, at: 0)
        fork.name = await parent.current.forkName
        fork.firstPrompt = await parent.current.firstPrompt
        fork.forkedFrom = source.id
        fork.messageCount = point.messageCount
        fork.options = source.options
        if let facts = try await library.facts(of: source.claudeID), source.isBehind(facts) {
            fork.options.permissionMode = settings.usableMode(from: facts)
            fork.options.model = nil
        }
        if request.name?.allSatisfy(\.isWhitespace) == false {
            let change = SessionChange(name: request.name)
            fork.apply(change, options: try fork.options(after: change, on: settings))
        }
        try await store.insert(fork)
        try await retention.keep(fork)
        if shellCount > 0 { try await chat.session(forkID).inherit(Array(shells.prefix(shellCount))) }
        return try await session(forkID)
    }

    /// Sends a chat request's message. If that is refused, a session that was made for it is removed again.
    package func send(_ request: ChatRequest) async throws -> (sessionID: String, events: Subscription) {
        let id = try await target(of: request)
        do {
            let prompt = Prompt(prompt: request.prompt, messageId: request.messageId, attachments: request.attachments)
            return (id, try await chat.send(prompt, to: id).events)
        } catch {
            if request.sessionId == nil { try? await chat.discardIfUnused(id) }
            throw error
        }
    }

    /// Returns the id of a chat request's session, after creating that session or applying the request's options to it.
    private func target(of request: ChatRequest) async throws -> String {
        try SessionRules.check(prompt: request.prompt, attachments: request.attachments ?? [])
        let change = SessionChange(options: request.options ?? SessionOptions())
        if let id = request.sessionId {
            if request.trust == true { _ = try await trust(session(id).projectPath) }
            return try await request.options == nil ? session(id).id : update(id, with: change).id
        }
        _ = try await supervisor.claude.program()
        // Derived from the message, so that a repeated request finds the session that the first one made.
        let messageID = try request.messageId.map { try Identifier.parse($0, as: "messageId") }
        let id = messageID.map { Identifier.derived(from: "session:" + $0) } ?? Identifier.make()
        var new = NewSession(projectId: request.projectId, path: request.path, settings: change)
        new.trust = request.trust
        new.needsTrust = true
        return try await create(new, id: id).id
    }

    /// Checks a request without making the session. It grants the trust that the request gives.
    func draft(_ request: NewSession, id: String) async throws -> SessionRecord {
        var record = SessionRecord(id: id, path: try await folder(of: request), claudeIDs: [id], createdAt: clock.now)
        record.apply(request.settings, options: try record.options(after: request.settings, on: settings))
        try await supervisor.claude.check(effort: record.options.effort)
        guard request.worktree == true || (request.branch == nil && request.base == nil) else {
            throw APIError(.validation, "A branch and a base are only for a session with a worktree.")
        }
        if request.trust == true { try await trust.grant(record.path) }
        if request.needsTrust == true { try await trust.require(record.path) }
        return record
    }

    /// A second call with the same id returns the session that the first one made.
    func create(_ request: NewSession, id: String) async throws -> Session {
        var record = try await draft(request, id: id)
        guard library.catalog.storedRecord(id) == nil else { return try await session(id) }
        if record.options.permissionMode == nil { record.options.permissionMode = await defaultMode(in: record.path) }
        if request.worktree == true {
            record.path = try await git.worktrees.make(
                for: record.path, sessionID: id, branch: request.branch, base: request.base, title: record.name)
        }
        try await store.insert(record)
        if request.worktree == true { try await git.checks.setUp(session(id)) }
        return try await session(id)
    }

    /// Lets a new session show its mode before it has a process. Nil leaves the choice to that process.
    private func defaultMode(in path: String) async -> PermissionMode? {
        let stack = await offload {
            SettingsStack(home: settings.claudeHome, folder: ProjectFolder(path, home: settings.home))
        }
        guard stack.namesDefaultMode, (try? await trust.isTrusted(path)) == true else { return nil }
        return try? await supervisor.claude.program().defaultMode(in: path, allowsBypass: settings.allowsBypass)
    }

    private func folder(of request: NewSession) async throws -> String {
        guard let projectID = request.projectId else { return try await folders.resolve(request.path) }
        guard request.path == nil else { throw APIError(.validation, "Give either a projectId or a path, not both.") }
        return try await folders.resolve(projects.project(projectID).path)
    }
}
