import Foundation
import ILSShared

extension ILSClient {
    /// Lists what will run later, soonest first: schedules, Claude's own jobs, and sessions that wait for a usage limit.
    public func schedules(sessionId: String? = nil, page: Int = 1, limit: Int = 500) async throws -> Page<Schedule> {
        try await call(Routes.schedules, query: ["sessionId": sessionId, "page": page, "limit": limit])
    }

    /// Schedules a prompt. Fails with `UNTRUSTED` if its folder is not trusted. Retried.
    @discardableResult
    public func createSchedule(_ request: ScheduleRequest) async throws -> Schedule {
        var request = request
        request.id = request.id ?? UUID().uuidString
        return try await call(Routes.createSchedule, body: request, isSafeToRepeat: true)
    }

    /// Replaces a schedule. Unless the request says that it is paused, it runs again. Retried.
    @discardableResult
    public func updateSchedule(_ id: String, with request: ScheduleRequest) async throws -> Schedule {
        try await call(Routes.updateSchedule, id: id, body: request, isSafeToRepeat: true)
    }

    /// Cancels anything that `schedules` lists. A run that has begun goes on.
    public func deleteSchedule(_ id: String) async throws { _ = try await call(Routes.deleteSchedule, id: id) }
}
