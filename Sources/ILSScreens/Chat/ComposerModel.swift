import Foundation
import ILSKit
import Observation

/// The box that messages are written in. Text leaves it only once the server has stored it.
@MainActor @Observable
public final class ComposerModel {
    /// The id stays while the text does, so that sending it again after an unclear failure cannot run it twice.
    private struct Draft: Codable, Sendable {
        var id = UUID()
        var text = ""
    }

    public private(set) var isSending = false
    /// Counts sent messages, for haptic feedback.
    public private(set) var sentCount = 0

    private var draft = Draft()
    private let sessionID: String
    private let drafts: FileStore
    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private var hasLoadedDraft = false
    @ObservationIgnored private var lastPrepared = Date.distantPast

    /// Claude Code is kept for minutes, so it need not be asked for at every key.
    private static let prepareInterval: TimeInterval = 60

    init(sessionID: String, in workspace: Workspace) {
        self.sessionID = sessionID
        self.workspace = workspace
        drafts = workspace.documents["drafts"]
    }

    public var text: String {
        get { draft.text }
        set {
            guard newValue != draft.text else { return }
            draft = Draft(text: newValue)
            drafts.save(newValue.isEmpty ? nil : draft, as: sessionID)
            if !newValue.isEmpty { prepare() }
        }
    }

    public var canSend: Bool { !isSending && !text.allSatisfy(\.isWhitespace) }

    func loadDraft() async {
        guard !hasLoadedDraft else { return }
        hasLoadedDraft = true
        if let saved: Draft = await drafts.load(sessionID), text.isEmpty { draft = saved }
    }

    func send() async -> Bool {
        guard canSend, let workspace else { return false }
        let sent = draft
        isSending = true
        defer { isSending = false }
        guard await workspace.attempt({ try await $0.send(sent.text, to: sessionID, messageId: sent.id) }) != nil else {
            return false
        }
        if text.hasPrefix(sent.text) { text = String(text.dropFirst(sent.text.count)) }
        sentCount += 1
        return true
    }

    /// Puts messages that Stop dropped back in front of what is being written.
    func takeBack(_ prompts: [String]) { text = (prompts + [text]).filter { !$0.isEmpty }.joined(separator: "\n\n") }

    /// If this fails, sending will say why.
    private func prepare() {
        guard lastPrepared + Self.prepareInterval < Date() else { return }
        lastPrepared = Date()
        Task { try? await workspace?.connection.client.prepareSession(sessionID) }
    }
}
