import ClaudeCode
import Foundation
import HTTPServer
import ILSGate
import ILSLinks
import ILSShared

/// Stands before every route. It carries out a request that names a linked machine there, and never here.
struct Relay: Sendable {
    private struct Trusting: Decodable {
        let trust: Bool?
    }

    let links: LinkService

    func wrapping(_ handler: Handler, of route: Route) -> Handler {
        guard !handler.isPublic else { return handler }
        return Handler { call in
            let address = SessionAddress(call.id)
            // Only a session's id names a machine. Other routes take names that may have an @.
            let named = UUID(uuidString: address.id) == nil ? nil : address.machineID
            if call.device?.isLink == true { try checkLink(call, on: route, namesMachine: named != nil) }
            if let named, let asked = call.text("machine"), named != asked {
                throw APIError(.validation, "The request names two machines.")
            }
            guard let machineID = named ?? call.text("machine"), machineID.lowercased() != links.ownID else {
                return try await handler.run(call)
            }
            let link = try links.link(machineID)
            guard Routes.relayed.contains(route) else {
                throw APIError(.forbidden, "A link does not reach this. Open ILS on \(link.name) itself.")
            }
            return try await carryOut(call, as: route, id: named == nil ? call.id : address.id, on: link)
        }
    }

    private func checkLink(_ call: Call, on route: Route, namesMachine: Bool) throws {
        guard !namesMachine, call.text("machine") == nil, call.text("machines") == nil else {
            throw APIError(.forbidden, "A link does not reach further links.")
        }
        let canTrust = [
            Routes.createSession.route, Routes.chat.route, Routes.forkSession.route, Routes.adoptSession.route,
        ].contains(route)
        if canTrust, try (RequestJSON.decode(call.request.body) as Trusting).trust == true {
            throw APIError(.forbidden, "A link cannot trust a folder. Open ILS on its machine to trust it.")
        }
    }

    /// The reply's type is chosen here, so that a browser never takes it for a page.
    private func carryOut(_ call: Call, as route: Route, id: String, on link: Link) async throws -> HTTPResponse {
        var query: QueryFields = call.request.query.filter { !["machine", "signature"].contains($0.key) }.mapValues {
            $0
        }
        if let last = call.request.headers["last-event-id"] { query["lastEventId"] = last }
        var request = PeerRequest(route, id: id, name: call.name, query: query)
        request.body = call.request.body
        switch route {
        case Routes.events.route, Routes.eventsByPost.route, Routes.chat.route:
            let events = try await link.events(request)
            return .events { writer in
                while let batch = await events.subscription.next() {
                    for numbered in batch {
                        try await writer.send(event: numbered.event.type, id: numbered.id, data: numbered.json)
                    }
                }
            }
        case Routes.blockContent.route, Routes.changePicture.route:
            let bytes = try await link.send(request)
            return HTTPResponse(contentType: Picture.mediaType(of: bytes) ?? "text/plain; charset=utf-8", bytes: bytes)
        case Routes.exportSession.route, Routes.taskLog.route:
            let bytes = try await link.send(request)
            let name =
                route == Routes.taskLog.route
                ? "output.log" : call.text("format") == "json" ? "session.json" : "session.md"
            return .download(named: name, type: "application/octet-stream") { try await $0(bytes) }
        default:
            return HTTPResponse(contentType: "application/json; charset=utf-8", bytes: try await link.json(request))
        }
    }
}

extension Call {
    func wantsAllMachines() throws -> Bool {
        guard [nil, "all"].contains(text("machines")) else {
            throw APIError(.validation, "The machines parameter must be all.")
        }
        return text("machines") != nil
    }
}
