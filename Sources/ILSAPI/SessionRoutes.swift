import HTTPServer
import ILSChat
import ILSGate
import ILSLinks
import ILSShared

/// Adds the routes for listing, creating, changing, deleting, restoring, forking, adopting and releasing sessions.
struct SessionRoutes: Sendable {
    let sessions: SessionService
    let trash: TrashService
    let merged: MergedLists

    func add(to router: inout Router<Handler>) {
        router.add(Routes.sessions) { call, _ in
            let (filter, window) = try (Self.filter(of: call), call.window(maximum: API.sessionPageLimit))
            return try await call.wantsAllMachines()
                ? merged.sessions(filter, window: window) : sessions.list(filter, window: window)
        }
        router.add(Routes.scanSessions) { call, _ in
            var filter = try Self.filter(of: call)
            filter.source = .external
            sessions.rescan()
            return try await sessions.list(filter, window: call.window(maximum: API.sessionPageLimit))
        }
        router.add(Routes.createSession) { _, request in try await sessions.create(request) }
        router.add(Routes.session) { call, _ in try await sessions.session(call.id) }
        router.add(Routes.updateSession) { call, change in try await sessions.update(call.id, with: change) }
        router.add(Routes.deleteSession) { call, _ in
            try await sessions.delete(call.id)
            return Deletion()
        }
        router.add(Routes.emptyTrash) { _, request in
            try await trash.empty(erasingClaudeFiles: request.erasesClaudeFiles == true)
        }
        router.add(Routes.restoreSession) { call, _ in try await sessions.restore(call.id) }
        router.add(Routes.forkSession) { call, request in try await sessions.fork(call.id, request) }
        router.add(Routes.adoptSession) { call, request in
            try await sessions.adopt(call.id, takingOver: request.takeOver == true, trusting: request.trust == true)
        }
        router.add(Routes.releaseSession) { call, _ in try await sessions.release(call.id) }
    }

    private static func filter(of call: Call) throws -> SessionFilter {
        let choice = { (name: String) in try call.text(name).map { _ in try call.flag(name) } }
        return try SessionFilter(
            projectId: call.projectID, source: call.text("source").map(SessionSource.init),
            search: call.text("search"), pinned: choice("pinned"), active: choice("active"),
            deleted: call.flag("deleted"), archived: choice("archived"), unread: choice("unread"))
    }
}
