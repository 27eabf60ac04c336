import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The box that messages are written in. Text leaves it only once the server has stored it.
@MainActor @Observable
public final class ComposerModel {
    /// The id stays while the text and the attachments do, so that sending it again after an unclear failure cannot run it twice.
    private struct Draft: Codable, Sendable {
        var id = UUID()
        var text = ""
        /// The message whose answer has not come, if any.
        var sending: Sending?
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
    /// Apart from the text, which is saved at every key.
    private let savedAttachments: FileStore
    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private var hasLoadedDraft = false
    @ObservationIgnored private var lastPrepared = Date.distantPast

    /// Claude Code is kept for minutes, so it need not be asked for at every key.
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
            renewDraft(newValue)
            if !newValue.isEmpty { prepare() }
        }
    }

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

    /// Returns whether the server has taken it. If the folder is not trusted, `ask` gets the question.
    func send(ifUntrusted ask: (TrustQuestion) -> Void) async -> Bool {
        guard canSend, let workspace else { return false }
        let (sent, files) = (draft, attachments)
        isSending = true
        defer { isSending = false }
        let sending = Sending(id: sent.id, text: sent.text, attachmentIDs: files.map(\.id))
        draft.sending = sending
        drafts.save(draft, as: sessionID)
        let answer = await workspace.attempt { client -> Result<Void, APIError> in
            do {
                return .success(
                    try await client.startTurn(
                        sent.text, in: sessionID, attachments: files.map(\.file), messageId: sent.id))
            } catch ILSError.refused(let refusal) where refusal.trustQuestion != nil {
                return .failure(refusal)
            }
        }
        if case .failure(let refusal) = answer, let question = refusal.trustQuestion { ask(question) }
        guard case .success = answer else { return false }
        remove(sending)
        sentCount += 1
        return true
    }

    /// A message whose answer never came, as when the app was closed, leaves the box if the server has it after all.
    func settleLastSend() async {
        guard let sending = draft.sending, !isSending, let client = workspace?.connection.client,
            (try? await client.call(Routes.receipt, id: sessionID, query: ["messageId": sending.id.uuidString])) != nil,
            draft.sending == sending, !isSending
        else { return }
        remove(sending)
    }

    /// Puts messages that were dropped back in front of what is being written.
    func takeBack(_ dropped: UnsentMessages) {
        text = (dropped.droppedPrompts + [text]).filter { !$0.isEmpty }.joined(separator: "\n\n")
        if let files = dropped.droppedAttachments { keep(files.map { Attached(id: UUID(), file: $0) } + attachments) }
    }

    /// Leaves what was added after the message went.
    private func remove(_ sent: Sending) {
        draft.sending = nil
        detach(attachments.filter { sent.attachmentIDs.contains($0.id) })
        renewDraft(text.hasPrefix(sent.text) ? String(text.dropFirst(sent.text.count)) : text)
    }

    private func keep(_ changed: [Attached]) {
        attachments = changed
        savedAttachments.save(changed.isEmpty ? nil : changed, as: sessionID)
        renewDraft(text)
    }

    private func renewDraft(_ text: String) {
        draft = Draft(text: text, sending: draft.sending.flatMap { text.hasPrefix($0.text) ? $0 : nil })
        drafts.save(text.isEmpty && attachments.isEmpty ? nil : draft, as: sessionID)
    }

    /// If this fails, sending will say why.
    private func prepare() {
        guard lastPrepared + Self.prepareInterval < Date() else { return }
        lastPrepared = Date()
        Task { try? await workspace?.connection.client.prepareSession(sessionID) }
    }
}
