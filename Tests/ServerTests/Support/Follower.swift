import Foundation
import HostSystem
import ILSKit
import ILSShared
import Testing

/// A client attached to a session, which keeps all that it hears.
final class Follower: Sendable {
    private let heard = Locked<(updates: [SessionUpdate], passed: Int, failure: ILSError?)>(([], 0, nil))
    private let task = Locked<Task<Void, Never>?>(nil)

    /// Returns once it has caught up.
    init(of session: Session, with client: ILSClient) async throws {
        let listener = Task { [heard] in
            do {
                for try await update in client.events(in: session.id) { heard.withLock { $0.updates.append(update) } }
            } catch {
                heard.withLock { $0.failure = error as? ILSError }
            }
        }
        task.withLock { $0 = listener }
        try await eventually { events.contains { $0.type == "state" } ? true : nil }
    }

    deinit { leave() }

    var updates: [SessionUpdate] { heard.withLock { $0.updates } }
    var events: [ChatEvent] { updates.events }
    var failure: ILSError? { heard.withLock { $0.failure } }

    func leave() { task.withLock { $0?.cancel() } }

    /// Waits for an event after the one that was last waited for.
    @discardableResult
    func next<Value>(at location: SourceLocation = #_sourceLocation, _ pick: (ChatEvent) -> Value?) async throws
        -> Value
    {
        try await eventually(at: location) {
            let unseen = events.enumerated().dropFirst(heard.withLock { $0.passed })
            for (index, event) in unseen {
                guard let value = pick(event) else { continue }
                heard.withLock { $0.passed = index + 1 }
                return value
            }
            return nil
        }
    }

    func next(_ type: String, at location: SourceLocation = #_sourceLocation) async throws {
        try await next(at: location) { $0.type == type ? true : nil }
    }

    func nextPermission(at location: SourceLocation = #_sourceLocation) async throws -> Permission {
        try await next(at: location) { if case .permission(let permission) = $0 { permission } else { nil } }
    }
}

extension Sandbox {
    func follow(_ session: Session) async throws -> Follower { try await Follower(of: session, with: client) }

    /// A new session with a follower, in the middle of a reply that the model holds.
    func sessionInMidReply() async throws -> (Session, Follower) {
        let session = try await newSession()
        let follower = try await follow(session)
        try await client.send("Hold on", to: session.id)
        try await follower.next("streamEvent")
        return (session, follower)
    }

    /// Runs a turn to its end, giving the same answer to every approval.
    @discardableResult
    func turn(
        _ prompt: String, in session: Session, id: UUID = UUID(), answering answer: PermissionAnswer = .init(.allow)
    ) async throws -> [ChatEvent] {
        var updates: [SessionUpdate] = []
        for try await update in client.chat(prompt, in: session.id, messageId: id) {
            updates.append(update)
            if case .event(.permission(let asked)) = update { try await client.answer(asked.requestId, with: answer) }
        }
        return updates.events
    }

    /// The conversation's words, without tool calls and their results.
    func texts(of session: Session) async throws -> [String] {
        try await client.messages(in: session.id).items.map(\.content).filter { !$0.isEmpty }
    }

    func status(of session: Session) async throws -> SessionStatus { try await client.session(session.id).status }
}

extension [SessionUpdate] {
    var events: [ChatEvent] { compactMap { if case .event(let event) = $0 { event } else { nil } } }
}

extension [ChatEvent] {
    var streamedText: String {
        compactMap { if case .streamEvent(.text(let text)) = $0 { text } else { nil } }.joined()
    }
    var results: [TurnResult] { compactMap { if case .result(let result) = $0 { result } else { nil } } }
    var failures: [ChatFailure] { compactMap { if case .error(let failure) = $0 { failure } else { nil } } }
    var permissions: [Permission] { compactMap { if case .permission(let asked) = $0 { asked } else { nil } } }
    var news: [SystemEvent] { compactMap { if case .system(let event) = $0 { event } else { nil } } }
    var statuses: [SessionStatus] { compactMap { if case .state(let state) = $0 { state.status } else { nil } } }

    var toolResults: [ToolResult] {
        flatMap { if case .user(let part) = $0 { part.content } else { [Block]() } }
            .compactMap { if case .toolResult(let result) = $0 { result } else { nil } }
    }
}

let hello = "Hello from the mock."
