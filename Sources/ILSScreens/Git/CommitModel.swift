import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The commit box of a review.
@MainActor @Observable
public final class CommitModel {
    /// Why the last commit failed, such as a hook's output.
    public private(set) var problem: String?
    public private(set) var isCommitting = false
    public private(set) var isSuggesting = false
    /// It is saved on the phone until the commit succeeds.
    public var message = "" {
        didSet { if let name { messages.save(message.isEmpty ? nil : message, as: name) } }
    }

    private let sessionID: String
    private let workspace: Workspace
    private let messages: FileStore
    @ObservationIgnored private var name: String?

    init(sessionID: String, in workspace: Workspace) {
        (self.sessionID, self.workspace, messages) = (sessionID, workspace, workspace.documents["commit-messages"])
    }

    var isReady: Bool { !isCommitting && !message.allSatisfy(\.isWhitespace) }

    /// The suggestion goes after whatever has been typed.
    public func suggest() async {
        guard !isSuggesting else { return }
        isSuggesting = true
        defer { isSuggesting = false }
        guard let suggestion = await workspace.attempt({ try await $0.suggestCommitMessage(in: sessionID) }) else {
            return
        }
        message = message.allSatisfy(\.isWhitespace) ? suggestion : message + "\n\n" + suggestion
    }

    func loadMessage(named name: String) async {
        let saved: String? = await messages.load(name)
        self.name = name
        if let saved, message.isEmpty { message = saved }
    }

    /// Returns whether it worked.
    func commit(_ paths: [String], revision: String?) async -> Bool {
        let sent = message
        (isCommitting, problem) = (true, nil)
        defer { isCommitting = false }
        do {
            let commit = try await workspace.connection.perform {
                try await $0.commit(sent, paths: paths, revision: revision, in: sessionID)
            }
            if message == sent { message = "" }
            workspace.toasts.show(commit.confirmation)
        } catch {
            problem = error.sentence
        }
        return problem == nil
    }
}
