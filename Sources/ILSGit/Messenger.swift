import HostSystem
import ILSCore
import ILSShared

/// Sends messages to Claude, and events to a session's clients. The chats are built on this module, so they are
/// connected to it afterwards.
package final class Messenger: Sendable {
    package typealias Send = @Sendable (Prompt, _ sessionID: String) async throws -> Receipt
    package typealias Publish = @Sendable (SystemEvent, _ sessionID: String) -> Void

    private let chats = Locked<(send: Send, publish: Publish)?>(nil)

    package func connect(send: @escaping Send, publish: @escaping Publish) { chats.withLock { $0 = (send, publish) } }

    func send(_ text: String, id: String = Identifier.make(), to sessionID: String) async throws -> Receipt {
        guard let send = chats.withLock({ $0?.send }) else {
            throw APIError(.unavailable, "The server is still starting.")
        }
        return try await send(Prompt(prompt: text, messageId: id), sessionID)
    }

    func publish(_ event: SystemEvent, in sessionID: String) { chats.withLock { $0?.publish }?(event, sessionID) }
}
