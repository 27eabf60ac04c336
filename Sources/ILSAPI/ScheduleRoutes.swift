import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSShared

/// Adds the routes for listing, making, changing and cancelling schedules.
struct ScheduleRoutes: Sendable {
    let schedules: ScheduleService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.schedules) { call, _ in
            let sessionID = try call.text("sessionId").map { try Identifier.parse($0, as: "sessionId") }
            return Page(of: await schedules.list(sessionID: sessionID), in: try call.window())
        }
        router.add(Routes.createSchedule) { _, request in try await schedules.create(request) }
        router.add(Routes.updateSchedule) { call, request in try await schedules.update(call.id, with: request) }
        router.add(Routes.deleteSchedule) { call, _ in
            try await schedules.delete(call.id)
            return Deletion()
        }
    }
}
