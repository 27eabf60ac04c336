import Foundation
import ILSShared

/// Validates a schedule. Each error names its field.
package enum ScheduleRules {
    package static let limit = 100
    private static let promptLimit = 100_000

    /// Returns the time of its first run.
    package static func check(_ request: ScheduleRequest, now: Date) throws(APIError) -> Date {
        try SessionRules.check(prompt: request.prompt, attachments: [])
        guard request.prompt.utf8.count <= promptLimit else {
            throw APIError(.tooLarge, "A schedule’s prompt is limited to 100 KB.")
        }
        guard (request.sessionId == nil) != (request.path == nil) else {
            throw APIError(.validation, "Give either a sessionId or a path.")
        }
        guard
            request.path != nil || (request.worktree != true && request.options ?? SessionOptions() == SessionOptions())
        else { throw APIError(.validation, "The worktree and the options are for a path. A session keeps its own.") }
        return try times(of: request, now: now, count: 1)[0]
    }

    /// At least one.
    package static func times(of request: ScheduleRequest, now: Date, count: Int) throws(APIError) -> [Date] {
        let zone = try zone(named: request.timeZone)
        switch (request.at, request.cron) {
        case (let time?, nil):
            guard time > now else { throw APIError(.validation, "The time (at) is in the past. Choose a later one.") }
            return [time]
        case (nil, let line?):
            let times = try Cron(line).times(after: now, in: zone, count: count)
            guard !times.isEmpty else { throw APIError(.validation, "The cron line names a day that never comes.") }
            return times
        default:
            throw APIError(.validation, "Give either a time (at) or a cron line.")
        }
    }

    package static func zone(named name: String?) throws(APIError) -> TimeZone {
        guard let name else { return .current }
        guard let zone = TimeZone(named: name) else {
            throw APIError(.validation, "The timeZone is not known. Use a name such as Europe/Paris.")
        }
        return zone
    }
}
