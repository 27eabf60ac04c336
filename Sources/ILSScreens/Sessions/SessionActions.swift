import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What can be done to a session from a list or from its chat, with the questions that are asked first.
@MainActor @Observable
public final class SessionActions {
    public struct Question: Sendable {
        public enum Kind: Sendable { case rename, fork, delete, takeOver, handBack }

        public let kind: Kind
        public let session: Session

        public var asksForName: Bool { kind == .rename || kind == .fork }

        public var wording: (title: String, message: String, button: String) {
            switch kind {
            case .rename: ("Rename this session", "Without a name, it is called after its first message.", "Rename")
            case .fork: (Phrase.forkTitle, Phrase.fork, Phrase.createFork)
            case .delete:
                ("Stop and delete?", "\(session.deletionWarning ?? "") You can restore it from the trash.", "Delete")
            case .takeOver: ("Take over this session?", DeskCard(session)?.confirmation ?? "", "Take over")
            case .handBack: ("Hand this session back?", session.handBackWarning ?? "", Phrase.handBack)
            }
        }
    }

    public private(set) var question: Question?
    public var isAsking = false
    /// What is typed into the question.
    public var name = ""
    /// Ending a terminal's process can take some seconds.
    public private(set) var isAdopting = false

    let pending = PendingChanges()
    @ObservationIgnored private weak var workspace: Workspace?

    init(in workspace: Workspace) { self.workspace = workspace }

    public func rename(_ session: Session) { ask(.rename, about: session, name: session.name ?? "") }

    public func fork(_ session: Session) { ask(.fork, about: session, name: session.forkName) }

    /// Deleting can be undone, so it asks only if that would also stop a turn or a background task.
    public func delete(_ session: Session) async {
        await pending.show(.delete, to: session.id) {
            guard let session = await workspace?.freshSession(session.id) else { return }
            if session.deletionWarning != nil { ask(.delete, about: session) } else { await moveToTrash(session) }
        }
    }

    public func togglePin(_ session: Session) async {
        let isPinned = !session.pinned
        await edit(
            session.id, showing: { $0.pinned = isPinned }, by: { try await $0.setPinned(isPinned, session: session.id) }
        )
        await workspace?.refreshLists()
    }

    /// The desk card's button. It asks first if a terminal has the session open at this moment.
    public func continueHere(_ session: Session) async {
        guard let session = await workspace?.freshSession(session.id), let card = DeskCard(session) else { return }
        if card.confirmation == nil { await adopt(session, takingOver: false) } else { ask(.takeOver, about: session) }
    }

    /// It asks first if that would stop a turn.
    public func handBack(_ session: Session) async {
        guard let session = await workspace?.freshSession(session.id) else { return }
        if session.handBackWarning == nil { await release(session) } else { ask(.handBack, about: session) }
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
        case .delete:
            await pending.show(.delete, to: id) { await moveToTrash(question.session) }
        case .takeOver:
            await takeOver(asked: question.session)
        case .handBack:
            await release(question.session)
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

    /// A turn may have begun while the question was open, and nobody has agreed to cutting that off.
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
        if let command = released.resumeCommand { workspace.navigation.present(.handedBack(command: command)) }
    }

    private func moveToTrash(_ session: Session) async {
        guard let workspace, await workspace.attempt({ try await $0.deleteSession(session.id) }) != nil else { return }
        workspace.navigation.path.removeAll { $0.sessionID == session.id }
        workspace.forget(session.id)
        workspace.toasts.show(Phrase.deleted) { [weak self] in await self?.restore(session) }
    }
}
