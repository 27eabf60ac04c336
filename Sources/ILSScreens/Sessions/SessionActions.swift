import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The actions on a session, from a list or from its chat, with their confirmations.
@MainActor @Observable
public final class SessionActions {
    public struct Question: Sendable {
        public enum Kind: Equatable, Sendable {
            case rename, fork, takeOver
            case confirm(SessionAction, SessionAction.Confirmation)
        }

        public let kind: Kind
        public let session: Session

        public var asksForName: Bool { kind == .rename || kind == .fork }

        public var wording: (title: String, message: String, button: String) {
            switch kind {
            case .rename: (Phrase.renameTitle, Phrase.rename, SessionAction.rename.label)
            case .fork: (Phrase.forkTitle, Phrase.fork, Phrase.createFork)
            case .confirm(_, let confirmation): (confirmation.title, confirmation.message, confirmation.button)
            case .takeOver: ("Take over this session?", ExternalSessionCard(session)?.confirmation ?? "", "Take over")
            }
        }
    }

    public private(set) var question: Question?
    public var isAsking = false
    /// The text in the confirmation's name field.
    public var name = ""
    /// Stopping an external session's process can take a few seconds.
    public private(set) var isAdopting = false

    let pending = PendingChanges()
    @ObservationIgnored private weak var workspace: Workspace?

    init(in workspace: Workspace) { self.workspace = workspace }

    /// This phone opens a terminal over its own SSH login, so that is offered only once it has one.
    public func offered(for session: Session) -> [SessionAction] {
        session.actions.filter { $0 != .openTerminal || workspace?.canOpenTerminal == true }
    }

    public func perform(_ action: SessionAction, on session: Session) async {
        switch action {
        case .ship: workspace?.navigation.follow(.ship(sessionID: session.id))
        case .tasks:
            workspace?.navigation.openChat(session.id)
            workspace?.navigation.path.append(.tasks(sessionID: session.id))
        case .files: workspace?.navigation.path.append(.host(.folder(session.projectPath)))
        case .rename: ask(.rename, about: session, name: session.name ?? "")
        case .settings: workspace?.navigation.present(.sessionInfo(sessionID: session.id))
        case .sendLater: workspace?.navigation.present(.newSchedule(sessionID: session.id))
        case .fork: ask(.fork, about: session, name: session.forkName)
        case .continueInTerminal: await askIfNeeded(before: action, on: session)
        case .openTerminal: workspace?.openTerminal(in: session.projectPath)
        case .showProject: if let id = session.projectId { workspace?.navigation.openProject(id) }
        case .exportMarkdown: workspace?.navigation.present(.export(sessionID: session.id, format: .markdown))
        case .exportJSON: workspace?.navigation.present(.export(sessionID: session.id, format: .json))
        case .delete: await pending.show(.delete, to: session.id) { await askIfNeeded(before: action, on: session) }
        default: if let change = action.change { await apply(change, to: session, undo: action.undo) }
        }
    }

    /// Whether to ask depends on what the session is doing now, so it is loaded again first.
    private func askIfNeeded(before action: SessionAction, on session: Session) async {
        guard let session = await workspace?.freshSession(session.id) else { return }
        guard let confirmation = action.confirmation(for: session) else { return await carryOut(action, on: session) }
        ask(.confirm(action, confirmation), about: session)
    }

    private func carryOut(_ action: SessionAction, on session: Session) async {
        guard action == .delete else { return await release(session) }
        await pending.show(.delete, to: session.id) { await moveToTrash(session) }
    }

    private func apply(_ change: SessionChange, to session: Session, undo: (notice: String, action: SessionAction)?)
        async
    {
        var isSaved = false
        await edit(session.id, showing: change.preview) { client in
            let saved = try await client.call(Routes.updateSession, id: session.id, body: change, isSafeToRepeat: true)
            isSaved = true
            return saved
        }
        if isSaved, let undo {
            workspace?.navigation.path.removeAll { $0.sessionID == session.id }
            workspace?.toasts.show(undo.notice) { [weak self] in await self?.perform(undo.action, on: session) }
            await offerToRemoveWorktree(of: session)
        }
        await workspace?.refreshLists()
    }

    /// Adopts an external session. Asks first if the session is currently open in the user's terminal.
    public func continueHere(_ session: Session) async {
        guard let session = await workspace?.freshSession(session.id), let card = ExternalSessionCard(session) else {
            return
        }
        if card.confirmation == nil { await adopt(session, takingOver: false) } else { ask(.takeOver, about: session) }
    }

    public func confirm() async {
        guard let question else { return }
        let (id, name) = (question.session.id, name)
        isAsking = false
        switch question.kind {
        case .rename:
            let shown = name.allSatisfy(\.isWhitespace) ? nil : name
            await edit(id, showing: { $0.name = shown }, by: { try await $0.updateSession(id, name: name) })
        case .fork:
            await makeFork(of: id, named: name)
        case .confirm(let action, _):
            await carryOut(action, on: question.session)
        case .takeOver:
            await takeOver(asked: question.session)
        }
    }

    public func askToEmptyTrash(erasingClaudeFiles: Bool) {
        workspace?.confirmation.ask(TrashPhrase.question(erasingClaudeFiles: erasingClaudeFiles), button: "Erase") {
            [weak workspace] in
            guard let workspace,
                let erasure = await workspace.attempt({
                    try await $0.emptyTrash(erasingClaudeFiles: erasingClaudeFiles)
                })
            else { return }
            workspace.toasts.show(erasure.summary)
            await workspace.trash.refresh()
        }
    }

    public func restore(_ session: Session) async {
        await pending.show(.restore, to: session.id) {
            guard let workspace, await workspace.attempt({ try await $0.restoreSession(session.id) }) != nil else {
                return
            }
            workspace.trash.replace(session.id, with: nil)
            await workspace.refreshLists()
        }
    }

    /// Shows an edit at once. If the call fails, the session is as it was, and a toast says why.
    func edit(
        _ id: String, showing edit: @escaping (inout Session) -> Void, by call: (ILSClient) async throws -> Session
    ) async {
        await pending.show(.edit(edit), to: id) {
            if let changed = await workspace?.attempt(call) { workspace?.note(changed) }
        }
    }

    private func ask(_ kind: Question.Kind, about session: Session, name: String = "") {
        (question, self.name, isAsking) = (Question(kind: kind, session: session), name, true)
    }

    /// A turn may have begun while the confirmation was open, and the user has not agreed to interrupt it.
    private func takeOver(asked: Session) async {
        guard let session = await workspace?.freshSession(asked.id) else { return }
        if session.isLive == true, session.status.isBusy, !asked.status.isBusy { return ask(.takeOver, about: session) }
        await adopt(session, takingOver: true)
    }

    private func adopt(_ session: Session, takingOver: Bool) async {
        guard let workspace else { return }
        isAdopting = true
        defer { isAdopting = false }
        let adopted = await workspace.attempt {
            try await $0.adoptSession(session.id, takeOver: takingOver)
        } onceTrusted: { [self] in
            if takingOver { await takeOver(asked: session) } else { await adopt(session, takingOver: false) }
        }
        if let adopted { workspace.note(adopted) }
    }

    private func makeFork(of id: String, named name: String) async {
        let fork = await workspace?.attempt {
            try await $0.forkSession(id, name: name)
        } onceTrusted: { [self] in
            await makeFork(of: id, named: name)
        }
        if let fork { await workspace?.enter(fork) }
    }

    private func release(_ session: Session) async {
        guard let workspace, let released = await workspace.attempt({ try await $0.releaseSession(session.id) }) else {
            return
        }
        workspace.note(released)
        if let command = released.resumeCommand { workspace.navigation.present(.released(command: command)) }
    }

    private func moveToTrash(_ session: Session) async {
        guard let workspace, await workspace.attempt({ try await $0.deleteSession(session.id) }) != nil else { return }
        workspace.navigation.path.removeAll { $0.sessionID == session.id }
        workspace.forget(session.id)
        workspace.toasts.show(Phrase.deleted) { [weak self] in await self?.restore(session) }
        await offerToRemoveWorktree(of: session)
    }

    private func offerToRemoveWorktree(of session: Session) async {
        guard session.isInWorktree == true, let workspace,
            let status = try? await workspace.connection.perform({ try await $0.branchStatus(in: session.id) }),
            let removal = status.removal, let question = removal.confirmation(for: status)
        else { return }
        workspace.confirmation.ask("\(ShipPhrase.worktreeRemains) \(question)", button: removal.label(for: status)) {
            [weak workspace] in
            guard await workspace?.attempt({ try await $0.perform(removal, in: session.id) }) != nil else { return }
            workspace?.toasts.show(removal.outcome)
        }
    }
}
