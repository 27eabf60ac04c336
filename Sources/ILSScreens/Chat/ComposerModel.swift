import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The message composer. Its text is cleared only after the server or the outbox has stored the message.
@MainActor @Observable
public final class ComposerModel {
    /// The id changes only with the text or the attachments, so that a retry after an unclear failure cannot run the
    /// message twice.
    private struct Draft: Codable, Sendable {
        var id = UUID()
        var text = ""
        /// The message that the server has not acknowledged yet, if any.
        var sending: Sending?
        /// Only a `!` that the user has typed runs a command. One that came with other text starts a message.
        var isCommand: Bool?
    }

    private struct Sending: Codable, Equatable, Sendable {
        let id: UUID
        let text: String
        let attachmentIDs: [UUID]
    }

    /// A photo or a file that waits to go with the message.
    public struct Attached: Codable, Identifiable, Sendable {
        public let id: UUID
        fileprivate let file: MessageAttachment

        public var name: String { file.name ?? "Attachment" }
        public var picture: Data? { file.mediaType?.hasPrefix("image/") == true ? file.data : nil }
    }

    public private(set) var attachments: [Attached] = []
    public private(set) var isSending = false
    /// Counts sent messages, for haptic feedback.
    public private(set) var sentCount = 0

    private var draft = Draft()
    private var readingCount = 0
    private let sessionID: String
    private let drafts: FileStore
    /// Attachments are stored separately from the text, which is saved on every keystroke.
    private let savedAttachments: FileStore
    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private var hasLoadedDraft = false
    @ObservationIgnored private var lastPrepared = Date.distantPast

    /// A prepared Claude Code process stays alive for minutes, so it need not be requested on every keystroke.
    private static let prepareInterval: TimeInterval = 60

    init(sessionID: String, in workspace: Workspace) {
        self.sessionID = sessionID
        self.workspace = workspace
        drafts = workspace.documents["drafts"]
        savedAttachments = workspace.documents["attachments"]
    }

    public var text: String {
        get { draft.text }
        set {
            guard newValue != draft.text else { return }
            let isTyped = !draft.text.hasPrefix("!") && newValue == "!" + draft.text
            if isTyped { draft.isCommand = true }
            renewDraft(newValue)
            if !newValue.isEmpty { prepare() }
        }
    }

    public var isCommand: Bool { draft.isCommand == true }
    public var isAttaching: Bool { readingCount > 0 }

    public var canSend: Bool { !isSending && !isAttaching && !(attachments.isEmpty && text.allSatisfy(\.isWhitespace)) }

    /// One that cannot be read or does not fit is left out, with a toast.
    public func attach(_ picked: [PickedFile], scale: PickedFile.Scale) async {
        readingCount += 1
        defer { readingCount -= 1 }
        for choice in picked {
            guard let file = await choice.attachment(scale: scale) else {
                workspace?.toasts.show("“\(choice.name)” could not be read.", tone: .error)
                continue
            }
            do {
                try SessionRules.check(attachments.map(\.file) + [file])
                keep(attachments + [Attached(id: UUID(), file: file)])
            } catch {
                workspace?.toasts.show(error)
            }
        }
    }

    public func noteCameraRefusal() {
        workspace?.toasts.show("ILS may not use the camera. Allow it in the Settings app.", tone: .error)
    }

    public func detach(_ gone: [Attached]) {
        if !gone.isEmpty { keep(attachments.filter { kept in !gone.contains { $0.id == kept.id } }) }
    }

    func loadDraft() async {
        guard !hasLoadedDraft else { return }
        hasLoadedDraft = true
        if let saved: Draft = await drafts.load(sessionID), text.isEmpty { draft = saved }
        if let saved: [Attached] = await savedAttachments.load(sessionID), attachments.isEmpty { attachments = saved }
    }

    /// Returns whether the server or the outbox has taken it. If the folder is not trusted, `ask` gets the question.
    func send(ifUntrusted ask: (TrustQuestion) -> Void) async -> Bool {
        guard canSend, let workspace else { return false }
        let (sent, files) = (draft, attachments)
        isSending = true
        defer { isSending = false }
        workspace.platform.needsTime(true, for: sent.id.uuidString)
        defer { workspace.platform.needsTime(false, for: sent.id.uuidString) }
        let sending = Sending(id: sent.id, text: sent.text, attachmentIDs: files.map(\.id))
        draft.sending = sending
        drafts.save(draft, as: sessionID)
        let message = Outbox.Waiting(
            id: sent.id, sessionID: sessionID, prompt: sent.text, attachments: files.map(\.file),
            wasTried: sent.sending?.id == sent.id)
        do {
            if isCommand {
                try await run(message, in: workspace)
            } else {
                guard try await deliver(message, in: workspace) else { return false }
            }
        } catch {
            if let question = error.trustQuestion { ask(question) } else { workspace.toasts.show(error) }
            return false
        }
        remove(sending)
        sentCount += 1
        workspace.noteWorkBegan()
        return true
    }

    /// Clears an unacknowledged message from the composer if the server did receive it, as when the app was closed
    /// during a send.
    func settleLastSend() async {
        guard let sending = draft.sending, !isSending, let client = workspace?.connection.client,
            (try? await client.call(Routes.receipt, id: sessionID, query: ["messageId": sending.id.uuidString])) != nil,
            draft.sending == sending, !isSending
        else { return }
        remove(sending)
    }

    /// Puts dropped messages back into the composer, before the current text.
    func takeBack(_ dropped: UnsentMessages) {
        text = (dropped.droppedPrompts + [text]).filter { !$0.isEmpty }.joined(separator: "\n\n")
        if !dropped.droppedPrompts.isEmpty, isCommand {
            draft.isCommand = nil
            renewDraft(text)
        }
        if let files = dropped.droppedAttachments { keep(files.map { Attached(id: UUID(), file: $0) } + attachments) }
    }

    /// A command never waits in the outbox, since it would run at a time that nobody chose.
    private func run(_ command: Outbox.Waiting, in workspace: Workspace) async throws {
        guard command.attachments.isEmpty else { throw APIError(.validation, TaskPhrase.shellTakesNoFiles) }
        _ = try await workspace.connection.perform {
            try await $0.runShell(String(command.prompt.dropFirst()), in: sessionID, taskId: command.id)
        }
    }

    /// Leaves the message to the outbox if there is no connection, or if earlier ones wait there.
    private func deliver(_ message: Outbox.Waiting, in workspace: Workspace) async throws -> Bool {
        var message = message
        await workspace.outbox.load()
        let isBehindOthers = workspace.outbox.messages(in: sessionID).contains { $0.problem == nil }
        if workspace.connection.state != .offline, !isBehindOthers {
            do {
                try await workspace.connection.perform {
                    try await $0.startTurn(
                        message.prompt, in: sessionID, attachments: message.attachments, messageId: message.id)
                }
                return true
            } catch  where error.isConnectionFailure {
                message.wasTried = true
            }
        }
        defer { workspace.connection.checkNow() }
        return await workspace.outbox.add(message)
    }

    /// Removes the sent message from the composer, and keeps whatever was added since.
    private func remove(_ sent: Sending) {
        draft.sending = nil
        detach(attachments.filter { sent.attachmentIDs.contains($0.id) })
        renewDraft(text.hasPrefix(sent.text) ? String(text.dropFirst(sent.text.count)) : text)
    }

    /// Takes out the text that `takeBack` added, unless it has been edited since. Returns whether it was there.
    @discardableResult
    func removeFromFront(_ prompts: [String]) -> Bool {
        let front = prompts.filter { !$0.isEmpty }.joined(separator: "\n\n")
        guard !front.isEmpty, (text + "\n\n").hasPrefix(front + "\n\n") else { return false }
        text = String(text.dropFirst(front.count + 2))
        return true
    }

    private func keep(_ changed: [Attached]) {
        attachments = changed
        savedAttachments.save(changed.isEmpty ? nil : changed, as: sessionID)
        renewDraft(text)
    }

    private func renewDraft(_ text: String) {
        draft = Draft(
            text: text, sending: draft.sending.flatMap { text.hasPrefix($0.text) ? $0 : nil },
            isCommand: text.hasPrefix("!") ? draft.isCommand : nil)
        drafts.save(text.isEmpty && attachments.isEmpty ? nil : draft, as: sessionID)
    }

    /// Starts Claude Code ahead of the send. Errors are ignored, since sending reports them.
    private func prepare() {
        guard lastPrepared + Self.prepareInterval < Date() else { return }
        lastPrepared = Date()
        Task { try? await workspace?.connection.client.prepareSession(sessionID) }
    }
}
