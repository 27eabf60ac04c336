import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Messages that were written without a connection. They are kept on the phone, and go out in order whenever the server
/// answers. It never runs an id twice, so a second try does no harm.
@MainActor @Observable
public final class Outbox {
    public struct Waiting: Codable, Identifiable, Sendable {
        public let id: UUID
        let sessionID: String
        let prompt: String
        let attachments: [MessageAttachment]
        /// Whether it may have reached the server.
        var wasTried: Bool
        /// Why the server refused it. It then waits for the user.
        public internal(set) var problem: String?

        public var text: String {
            (attachments.map { "[\($0.name ?? "Attachment")]" } + [prompt]).joined(separator: "\n")
        }
    }

    /// The message that is on its way now, which cannot be taken back.
    public private(set) var sendingID: UUID?
    private var messages: [Waiting] = []
    private let store: FileStore
    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private var loading: Task<Void, Never>?

    static let stillWaits =
        "The machine has not confirmed your message. It waits in the app, which sends it once when you open it."
    private static let name = "outbox"

    init(in workspace: Workspace) { (self.workspace, store) = (workspace, workspace.documents) }

    public func messages(in sessionID: String) -> [Waiting] { messages.filter { $0.sessionID == sessionID } }

    /// Those that the server has refused, in any session.
    public var refused: [Waiting] { messages.filter { $0.problem != nil } }

    public func label(of message: Waiting) -> String {
        message.id == sendingID ? "Sending" : message.problem == nil ? ChatWording.inOutbox : "Not sent"
    }

    /// Takes a message out, and with `edits` puts it back into its composer.
    public func takeBack(_ id: UUID, edits: Bool) async {
        guard id != sendingID, let message = messages.first(where: { $0.id == id }), let workspace else { return }
        messages.removeAll { $0.id == id }
        if edits {
            let composer = workspace.composer(for: message.sessionID)
            await composer.loadDraft()
            composer.takeBack(UnsentMessages(droppedPrompts: [message.prompt], attachments: message.attachments))
        }
        if message.wasTried { workspace.toasts.show(ChatWording.mayHaveArrived, tone: .warning) }
        await save()
    }

    public func retry(_ id: UUID) async {
        await change(id) { $0.problem = nil }
        await sendWaiting()
    }

    func load() async {
        let task = loading ?? Task { messages = await store.load(Self.name) ?? [] }
        loading = task
        await task.value
    }

    /// Returns whether it is safely on the phone's disk.
    func add(_ message: Waiting) async -> Bool {
        await load()
        messages = messages.filter { $0.id != message.id } + [message]
        let isSaved = await save()
        if !isSaved { messages.removeAll { $0.id == message.id } }
        return isSaved
    }

    /// Sends a message that has no composer. Returns why it has not arrived, or nil if it has.
    func send(_ text: String, to sessionID: String) async -> String? {
        let id = UUID()
        guard await add(Waiting(id: id, sessionID: sessionID, prompt: text, attachments: [], wasTried: false)) else {
            return "It could not be saved: \(text)"
        }
        await sendWaiting()
        // Another call may be sending.
        while sendingID != nil, await workspace?.platform.wait(.milliseconds(100)) == true {}
        return messages.first { $0.id == id }.map { $0.problem ?? Self.stillWaits }
    }

    /// Stops at the first failure of the connection.
    func sendWaiting() async {
        await load()
        while sendingID == nil, let next = messages.first(where: { $0.problem == nil }), let workspace {
            sendingID = next.id
            defer { sendingID = nil }
            workspace.platform.needsTime(true, for: "outbox \(next.id)")
            defer { workspace.platform.needsTime(false, for: "outbox \(next.id)") }
            await change(next.id) { $0.wasTried = true }
            do {
                _ = try await workspace.connection.perform {
                    try await $0.send(
                        next.prompt, to: next.sessionID, attachments: next.attachments, messageId: next.id)
                }
                messages.removeAll { $0.id == next.id }
                await save()
            } catch {
                guard !error.isConnectionFailure, !(error is CancellationError) else { return }
                await change(next.id) { ($0.problem, $0.wasTried) = (error.sentence, false) }
                workspace.toasts.show("A waiting message was not sent. \(error.sentence)", tone: .error)
            }
        }
    }

    private func change(_ id: UUID, _ edit: (inout Waiting) -> Void) async {
        guard let index = messages.firstIndex(where: { $0.id == id }) else { return }
        edit(&messages[index])
        await save()
    }

    @discardableResult
    private func save() async -> Bool {
        do {
            try await store.write(messages, as: Self.name)
            return true
        } catch {
            workspace?.toasts.show(error)
            return false
        }
    }
}

extension Error {
    /// Whether the server could not be reached, or is restarting. The request may have arrived all the same.
    var isConnectionFailure: Bool {
        guard let error = self as? ILSError, error.isTemporary else { return false }
        if case .refused(let refusal) = error { return refusal.retryAfter != nil }
        return true
    }
}
