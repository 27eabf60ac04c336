import Foundation
import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSLinks
import ILSShared

/// Adds the routes for sending messages, stopping and rewinding turns, approvals, completions and event streams.
struct ChatRoutes: Sendable {
    let sessions: SessionService
    let chat: ChatService
    let changesService: ChangeSignal
    let merged: MergedLists

    func add(to router: inout Router<Handler>) {
        router.add(Routes.prepareSession) { call, _ in
            try await chat.prepare(call.id)
            return Acknowledgement()
        }
        router.add(Routes.sendMessage) { call, prompt in try await chat.send(prompt, to: call.id).receipt }
        router.add(Routes.cancel) { call, request in
            try await chat.cancel(call.id, everything: request.everything == true)
        }
        router.add(Routes.receipt) { call, _ in try await chat.receipt(for: call.text("messageId") ?? "", in: call.id) }
        router.add(Routes.takeBackUnsent) { call, _ in try await chat.takeBackUnsent(in: call.id) }
        router.add(Routes.permissions) { call, _ in
            try call.wantsAllMachines()
                ? merged.permissions(in: call.window()) : Page(of: chat.waitingPermissions, in: call.window())
        }
        router.add(responding: Routes.permissionEvents) { call, _ in streamPermissions(in: try call.window()) }
        router.add(Routes.answerPermission) { call, answer in
            try await chat.answer(call.id, with: answer)
            return Acknowledgement()
        }

        addSteeringRoutes(to: &router)
        router.add(responding: Routes.chat) { _, request in try await streamTurn(of: request) }
        for endpoint in [Routes.events, Routes.eventsByPost] {
            router.add(responding: endpoint) { call, _ in Self.stream(try await attach(call), endsWithTurn: false) }
        }
        router.add(responding: Routes.chatSocket) { call, _ in
            let socket = ChatSocket(chat: chat, sessionID: call.id, subscription: try await attach(call))
            return try .upgrading(call, serve: socket.serve)
        }
    }

    private func addSteeringRoutes(to router: inout Router<Handler>) {
        router.add(Routes.truncateSession) { call, target in
            try await chat.removeMessages(from: target.messageId, in: call.id)
        }
        router.add(Routes.takeBackQueued) { call, target in try await chat.takeBackQueued(target.messageId, in: call.id)
        }
        router.add(Routes.continueSession) { call, request in
            try await chat.continueSession(call.id, afterLimit: request.afterLimit)
        }
        router.add(Routes.retry) { call, target in try await chat.retry(target.messageId, in: call.id) }
        router.add(Routes.commands) { call, _ in Page(of: try await chat.commands(in: call.id), in: try call.window()) }
        router.add(Routes.context) { call, _ in try await chat.session(call.id).contextBreakdown() }
        router.add(Routes.askAside) { call, request in
            SideAnswer(answer: try await chat.session(call.id).answer(aside: request.question))
        }
        router.add(Routes.files) { call, _ in
            Page(of: try await chat.files(matching: call.text("q") ?? "", in: call.id), in: try call.window())
        }
    }

    private func streamTurn(of request: ChatRequest) async throws -> HTTPResponse {
        let sent = try await sessions.send(request)
        var response = Self.stream(sent.events, endsWithTurn: true)
        response.headers["X-Session-ID"] = sent.sessionID
        return response
    }

    /// Sends the pending permissions now, and again whenever they change.
    private func streamPermissions(in window: Window) -> HTTPResponse {
        .events { writer in
            var changes = changesService.listen().makeAsyncIterator()
            var sent: [Permission]?
            repeat {
                let waiting = chat.waitingPermissions
                guard waiting != sent else { continue }
                sent = waiting
                let json = try WireFormat.encoder.encode(Page(of: waiting, in: window))
                try await writer.send(event: "permissions", data: Array(json))
            } while await changes.next() != nil
        }
    }

    /// A browser cannot set headers on a WebSocket, so the query may carry the id too.
    private func attach(_ call: Call) async throws -> Subscription {
        let lastEventID = call.request.headers["last-event-id"] ?? call.text("lastEventId")
        // An id that is not a number is treated like one from an earlier run of the server.
        return try await chat.attach(to: call.id, after: lastEventID.map { Int($0) ?? 0 })
    }

    private static func stream(_ subscription: Subscription, endsWithTurn: Bool) -> HTTPResponse {
        .events { writer in
            while let events = await subscription.next() {
                for numbered in events {
                    try await writer.send(event: numbered.event.type, id: numbered.id, data: numbered.json)
                    if endsWithTurn, numbered.event == .done { return }
                }
            }
        }
    }
}
