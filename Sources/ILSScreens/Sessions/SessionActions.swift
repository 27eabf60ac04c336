import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What can be done to a session from a list or from its chat, with the questions that are asked first.
@MainActor @Observable
public final class SessionActions {
    public struct Question {
        public enum Kind { case rename, fork, delete }

        public let kind: Kind
        public let session: Session

        public var asksForName: Bool { kind != .delete }

        public var wording: (title: String, message: String, button: String) {
            switch kind {
            case .rename: ("Rename this session", "Without a name, it is called after its first message.", "Rename")
            case .fork: ("Fork this session", Phrase.fork, "Create fork")
            case .delete:
                ("Stop and delete?", "Claude is still working. You can restore the session from the trash.", "Delete")
            }
        }
    }

    public private(set) var question: Question?
    public var isAsking = false
    /// What is typed into the question.
    public var name = ""

    @ObservationIgnored private weak var workspace: Workspace?

    init(in workspace: Workspace) { self.workspace = workspace }

    public func rename(_ session: Session) { ask(.rename, about: session, name: session.name ?? "") }

    public func fork(_ session: Session) { ask(.fork, about: session, name: session.forkName) }

    /// Deleting can be undone, so it asks only if that would also stop a turn.
    public func delete(_ session: Session) async {
        // A list's status can be half a minute old.
        guard let session = await workspace?.attempt({ try await $0.session(session.id) }) else { return }
        if session.status.isBusy { ask(.delete, about: session, name: "") } else { await moveToTrash(session) }
    }

    public func confirm() async {
        guard let workspace, let question else { return }
        let (id, name) = (question.session.id, name)
        isAsking = false
        switch question.kind {
        case .rename:
            if let renamed = await workspace.attempt({ try await $0.updateSession(id, name: name) }) {
                workspace.note(renamed)
            }
        case .fork:
            if let fork = await workspace.attempt({ try await $0.forkSession(id, name: name) }) {
                await workspace.enter(fork)
            }
        case .delete:
            await moveToTrash(question.session)
        }
    }

    public func restore(_ session: Session) async {
        guard let workspace, await workspace.attempt({ try await $0.restoreSession(session.id) }) != nil else { return }
        workspace.trash.replace(session.id, with: nil)
        await workspace.refreshLists()
    }

    private func ask(_ kind: Question.Kind, about session: Session, name: String) {
        (question, self.name, isAsking) = (Question(kind: kind, session: session), name, true)
    }

    private func moveToTrash(_ session: Session) async {
        guard let workspace, await workspace.attempt({ try await $0.deleteSession(session.id) }) != nil else { return }
        workspace.navigation.path.removeAll { $0 == .chat(sessionID: session.id) }
        workspace.forget(session.id)
        workspace.toasts.show(Phrase.deleted) { [weak self] in await self?.restore(session) }
    }
}
