import ILSKit
import ILSPresentation
import ILSShared

/// The actions on one chat message, with their confirmations.
@MainActor
public final class MessageActions {
    private let sessionID: String
    private let workspace: Workspace
    private weak var chat: ChatModel?

    init(of chat: ChatModel, in workspace: Workspace) {
        self.chat = chat
        self.workspace = workspace
        sessionID = chat.sessionID
    }

    public var canGoBack: Bool { isWritable && chat?.sessionState.status.isBusy == false }

    /// Explains why the actions that go back in the conversation are unavailable, if the user can change that.
    public var hint: String? { isWritable && !canGoBack ? Phrase.stopFirst : nil }

    /// Nil for a row that is not part of the conversation yet.
    public func messageID(of row: TimelineRow) -> String? {
        row.messageID.flatMap(message).flatMap { $0.delivery == nil ? $0.id : nil }
    }

    /// All of the message, also where it fills several rows. Nil if it has no text.
    public func markdown(of messageID: String) -> String? {
        (message(messageID)?.markdown).flatMap { $0.isEmpty ? nil : $0 }
    }

    public func noteCopied() { workspace.toasts.show(ChatWording.copied) }

    /// On an iPhone, rendered text can be copied only whole.
    public func selectText(of messageID: String) {
        if let text = markdown(of: messageID) { workspace.navigation.present(.selectableText(text)) }
    }

    public func fork(at messageID: String) async {
        let fork = await workspace.attempt {
            try await $0.forkSession(sessionID, atMessageId: messageID)
        } onceTrusted: { [self] in
            await self.fork(at: messageID)
        }
        if let fork { await workspace.enter(fork) }
    }

    /// It asks first if later turns would be lost.
    public func retry(_ messageID: String) async {
        guard chat?.window.isInLastTurn(messageID) != true else { return await askAgain(messageID) }
        workspace.confirmation.ask(Phrase.retryFromHere, button: "Retry") { [self] in await askAgain(messageID) }
    }

    public func remove(from messageID: String) {
        workspace.confirmation.ask(Phrase.removeFromHere, button: "Remove") { [self] in await cut(at: messageID) }
    }

    public func rewind(to messageID: String) {
        workspace.navigation.present(.undo(.rewind(RewindRequest(messageId: messageID)), sessionID: sessionID))
    }

    private var isWritable: Bool { chat?.externalSessionCard == nil }

    private func message(_ id: String) -> Message? { chat?.window.shown.messages.last { $0.id == id } }

    private func askAgain(_ messageID: String) async {
        if await workspace.attempt({ try await $0.retry(messageID, in: sessionID) }) != nil { chat?.showEnd() }
    }

    /// A removed prompt returns to the composer, to be edited.
    private func cut(at messageID: String) async {
        let target = MessageTarget(messageId: messageID)
        guard
            let removed = await workspace.attempt({
                try await $0.call(Routes.truncateSession, id: sessionID, body: target)
            })
        else { return }
        workspace.composer(for: sessionID).takeBack(removed)
        chat?.showEnd()
    }
}
