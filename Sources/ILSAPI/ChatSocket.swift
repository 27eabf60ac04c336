import HTTPServer
import HostSystem
import ILSChat
import ILSCore
import ILSGate
import ILSShared

/// A session over a WebSocket: its events go out, and messages, answers and stops come in.
struct ChatSocket: Sendable {
    private struct Command: Decodable { let type: String }
    private struct PermissionTarget: Decodable { let requestId: String }

    private static let queueLimit = 100

    let chat: ChatService
    let sessionID: String
    let subscription: Subscription

    @Sendable func serve(_ socket: WebSocket) async {
        await untilFirstReturns({ try? await sendEvents(to: socket) }, { await obeyCommands(from: socket) })
    }

    private func sendEvents(to socket: WebSocket) async throws {
        while let events = await subscription.next() {
            for event in events { try await socket.send(event.json) }
        }
    }

    /// Commands run in order, apart from Stop. That runs at once, and refuses the messages that came before it.
    private func obeyCommands(from socket: WebSocket) async {
        let (commands, queue) = AsyncStream<(json: [UInt8], stopsBefore: Int)>.makeStream(
            bufferingPolicy: .bufferingOldest(Self.queueLimit))
        let stops = Locked(0)
        // In a task of its own, so that the commands that have come also run if the client leaves.
        Task {
            for await (json, stopsBefore) in commands {
                await reportingRefusal(on: socket) { try await obey(json) { stops.withLock { $0 != stopsBefore } } }
            }
        }
        defer { queue.finish() }
        while let json = await socket.receive() {
            await reportingRefusal(on: socket) {
                if try (RequestJSON.decode(json) as Command).type == "cancel" {
                    stops.withLock { $0 += 1 }
                    let request: CancelRequest = try RequestJSON.decode(json)
                    _ = try await chat.cancel(sessionID, everything: request.everything == true)
                } else if case .dropped = queue.yield((json, stops.withLock { $0 })) {
                    throw APIError(.rateLimited, "The limit of \(Self.queueLimit) waiting commands is reached.")
                }
            }
        }
    }

    /// A refusal goes to this client alone, as an `error` without an `eventId`.
    private func reportingRefusal(on socket: WebSocket, _ work: () async throws -> Void) async {
        do {
            try await work()
        } catch {
            let refusal = APIError(explaining: error) ?? APIError(.internalError, "Something went wrong on the server.")
            try? await socket.send(
                Array(WireFormat.encoder.encode(ChatEvent.error(ChatFailure(refusal.code, refusal.reason)))))
        }
    }

    private func obey(_ json: [UInt8], wasStopped: () -> Bool) async throws {
        switch (try RequestJSON.decode(json) as Command).type {
        case "message":
            guard !wasStopped() else { throw APIError.stoppedBeforeSending }
            _ = try await chat.send(RequestJSON.decode(json), to: sessionID)
        case "permission":
            let target: PermissionTarget = try RequestJSON.decode(json)
            try await chat.answer(target.requestId, with: RequestJSON.decode(json))
        default:
            throw APIError(.validation, "The type must be message, permission or cancel.")
        }
    }
}
