import Foundation

/// What to run and when. Give either `sessionId` or `path`, and either `at` or `cron`.
public struct ScheduleRequest: Codable, Hashable, Sendable {
    public var prompt: String
    /// The session that gets the prompt as a message.
    public var sessionId: String?
    /// The folder in which each run starts a new session.
    public var path: String?
    /// The time of the only run.
    public var at: Date?
    /// A cron line of five fields, such as `0 7 * * 1-5`.
    public var cron: String?
    /// The zone in which `cron` is read, such as `Europe/Paris`. Nil means the server's.
    public var timeZone: String?
    /// With `path`: whether each run gets a git worktree of its own.
    public var worktree: Bool?
    /// With `path`: the options of each new session.
    public var options: SessionOptions?
    public var isPaused: Bool?
    /// A UUID of the client's choosing for a new schedule. A repeated one replaces that schedule.
    public var id: String?
    /// Trusts the folder first.
    public var trust: Bool?

    public init(
        prompt: String, sessionId: String? = nil, path: String? = nil, at: Date? = nil, cron: String? = nil,
        timeZone: String? = nil, worktree: Bool? = nil, options: SessionOptions? = nil
    ) {
        (self.prompt, self.sessionId, self.path, self.at) = (prompt, sessionId, path, at)
        (self.cron, self.timeZone, self.worktree, self.options) = (cron, timeZone, worktree, options)
    }
}

/// A prompt that will run later. `ScheduleRequest` describes the properties that the two share.
public struct Schedule: Codable, Hashable, Identifiable, Sendable {
    /// Who runs a schedule.
    public struct Source: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let ils = Self(rawValue: "ils")
        /// Claude made it, with `/loop` or a tool. It can be cancelled, but not changed.
        public static let claude = Self(rawValue: "claude")
    }

    /// A run that has begun.
    public struct Run: Codable, Hashable, Sendable {
        public var at: Date
        public var sessionId: String
        /// The session's status now. Nil if it no longer exists.
        public var status: SessionStatus?

        package init(at: Date, sessionId: String) { (self.at, self.sessionId) = (at, sessionId) }
    }

    public var id: String
    public var source = Source.ils
    public var prompt: String
    public var sessionId: String?
    public var sessionTitle: String?
    public var path: String?
    public var at: Date?
    public var cron: String?
    public var timeZone: String?
    public var worktree: Bool?
    public var options: SessionOptions?
    /// Nil while it is paused. It lies in the past while a run that is due has to wait.
    public var nextRunAt: Date?
    public var lastRun: Run?
    public var isPaused: Bool?
    /// Why ILS has paused it, or why a run that is due has to wait.
    public var problem: String?
    /// True if it continues a session after a usage limit. It can be cancelled, but not changed.
    public var isAfterLimit: Bool?

    package init(id: String, prompt: String) { (self.id, self.prompt) = (id, prompt) }

    /// The request that would make the same schedule.
    public var request: ScheduleRequest {
        var request = ScheduleRequest(
            prompt: prompt, sessionId: sessionId, path: path, at: at, cron: cron, timeZone: timeZone,
            worktree: worktree, options: options)
        request.isPaused = isPaused
        return request
    }
}

package struct ContinuationRequest: Codable, Sendable {
    /// Nil continues now. True continues when the usage limit resets, and false no longer does.
    package var afterLimit: Bool?

    package init(afterLimit: Bool?) { self.afterLimit = afterLimit }
}

extension Routes {
    package static let schedules = Plain<Page<Schedule>>("GET", "/schedules")
    package static let createSchedule = Endpoint<ScheduleRequest, Schedule>("POST", "/schedules")
    package static let updateSchedule = Endpoint<ScheduleRequest, Schedule>("PUT", "/schedules/:id")
    package static let deleteSchedule = Plain<Deletion>("DELETE", "/schedules/:id")
}
