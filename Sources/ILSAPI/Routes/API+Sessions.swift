import HTTPServer
import ILSServices
import ILSShared

extension API {
    static let sessionPageLimit = 100

    func addSessionRoutes(to router: inout Router<Handler>) {
        let sessions = services.sessions
        router.add(Routes.sessions) { call, _ in
            try await sessions.list(Self.filter(of: call), window: call.window(maximum: Self.sessionPageLimit))
        }
        router.add(Routes.createSession) { _, request in try await sessions.create(request) }
        router.add(Routes.session) { call, _ in try await sessions.session(call.id) }
        router.add(Routes.updateSession) { call, change in try await sessions.update(call.id, with: change) }
        router.add(Routes.deleteSession) { call, _ in
            try await sessions.delete(call.id)
            return Deletion()
        }
        router.add(Routes.restoreSession) { call, _ in try await sessions.restore(call.id) }
        router.add(Routes.forkSession) { call, request in try await sessions.fork(call.id, request) }
        router.add(Routes.messages) { call, _ in try await services.chat.messages(in: call.id, Self.range(of: call)) }
    }

    private static func filter(of call: Call) throws -> SessionFilter {
        var filter = SessionFilter(projectID: call.text("projectId"), isDeleted: try call.flag("deleted"))
        filter.search = call.text("search")
        filter.source = call.text("source").map(SessionSource.init)
        guard [nil, .ils, .external].contains(filter.source) else {
            throw APIError(.validation, "The source must be ils or external.")
        }
        return filter
    }

    private static func range(of call: Call) throws -> MessageRange {
        let limit = try call.number("limit", in: 1...500) ?? 100
        if try call.flag("last") { return .last(limit) }
        return .from(offset: try call.number("offset", in: 0...1_000_000_000) ?? 0, limit: limit)
    }
}
