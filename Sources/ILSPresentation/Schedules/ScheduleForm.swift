import Foundation
import ILSShared

/// The fields of a schedule, as they are typed.
public struct ScheduleForm: Equatable, Sendable {
    /// How often it runs.
    public enum Rhythm: String, CaseIterable, Identifiable, Sendable {
        case once, hourly, daily, weekdays, weekly, cron

        public var id: Self { self }

        public var label: String {
            switch self {
            case .once: "Once"
            case .hourly: "Every hour"
            case .daily: "Every day"
            case .weekdays: "Every weekday"
            case .weekly: "Every week"
            case .cron: "Cron line"
            }
        }

        /// Whether it needs a time of day.
        public var hasTime: Bool { [.daily, .weekdays, .weekly].contains(self) }
    }

    public static let weekdayChoices = [1, 2, 3, 4, 5, 6, 0].map { Choice(id: "\($0)", label: Moment.weekdays[$0]) }

    public var prompt = ""
    /// Set for a message to one session. Otherwise each run starts a new one.
    public var sessionID: String?
    public var rhythm: Rhythm
    /// For `once`.
    public var date: Date
    /// Such as "07:00".
    public var time = "07:00"
    public var weekday = "1"
    public var cron = "0 7 * * 1-5"
    /// The options of each new session.
    public var session = SessionForm()
    public let zone: TimeZone

    public init(sessionID: String? = nil, zone: TimeZone, now: Date = Date()) {
        (self.sessionID, self.zone) = (sessionID, zone)
        rhythm = sessionID == nil ? .weekdays : .once
        date = Date(timeIntervalSince1970: ((now.timeIntervalSince1970 + 3600) / 300).rounded(.up) * 300)
    }

    /// A schedule that repeats stays in the zone that it was made in.
    public init(_ schedule: Schedule, zone: TimeZone) {
        let own = schedule.cron == nil ? nil : schedule.timeZone.flatMap(TimeZone.init(named:))
        self.init(sessionID: schedule.sessionId, zone: own ?? zone)
        (prompt, rhythm, date) = (schedule.prompt, .once, schedule.at ?? date)
        session = SessionForm(schedule.options ?? SessionOptions())
        session.usesWorktree = schedule.worktree == true
        guard let line = schedule.cron else { return }
        (cron, rhythm) = (line, line == "0 * * * *" ? .hourly : .cron)
        guard let match = line.wholeMatch(of: /([0-9]{1,2}) ([0-9]{1,2}) \* \* (\*|1-5|[0-6])/) else { return }
        time = Moment.clock(hour: Int(match.2) ?? 0, minute: Int(match.1) ?? 0)
        rhythm = match.3 == "*" ? .daily : match.3 == "1-5" ? .weekdays : .weekly
        if rhythm == .weekly { weekday = String(match.3) }
    }

    /// `time` for a picker, which shows dates in the device's own zone. The day is one without a change of clocks.
    public var timeOfDay: Date {
        get { Moment.date(fromField: "2001-01-15T\(time)", in: .current) ?? date }
        set { time = Moment(newValue, in: .current).clock }
    }

    /// Such as "Every weekday at 07:00".
    var summary: String {
        switch rhythm {
        case .once, .hourly: rhythm.label
        case .daily, .weekdays: "\(rhythm.label) at \(time)"
        case .weekly: "Every \(Self.weekdayChoices.first { $0.id == weekday }?.label ?? "week") at \(time)"
        case .cron: "On `\(cron)`"
        }
    }

    /// The next three runs, or why there are none.
    public func preview(now: Date = Date()) -> (lines: [String], problem: String?) {
        do {
            let times = try ScheduleRules.times(of: timing(), now: now, count: 3)
            return (times.map { Moment($0, in: zone).phrase(now: now).trimmingPrefix("on ").capitalizingFirst }, nil)
        } catch {
            return ([], error.reason)
        }
    }

    package func request(in path: String) throws(APIError) -> ScheduleRequest {
        var request = try timing()
        guard sessionID == nil else { return request }
        (request.path, request.worktree, request.options) = (path, session.usesWorktree, try session.change().options)
        return request
    }

    private func timing() throws(APIError) -> ScheduleRequest {
        var request = ScheduleRequest(prompt: prompt, sessionId: sessionID, timeZone: zone.identifier)
        switch rhythm {
        case .once: request.at = date
        case .hourly: request.cron = "0 * * * *"
        case .cron: request.cron = cron
        case .daily, .weekdays, .weekly:
            let parts = time.split(separator: ":").compactMap { Int($0) }
            guard parts.count >= 2 else { throw APIError(.validation, "Give the time of day, such as 07:00.") }
            request.cron =
                "\(parts[1]) \(parts[0]) * * " + (rhythm == .daily ? "*" : rhythm == .weekly ? weekday : "1-5")
        }
        return request
    }
}

extension StringProtocol {
    var capitalizingFirst: String { prefix(1).uppercased() + dropFirst() }
}
