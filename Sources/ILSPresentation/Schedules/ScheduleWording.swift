import Foundation
import ILSShared

extension Schedule {
    public var title: String {
        isAfterLimit == true ? "Continue after the usage limit" : SessionTitle.from(prompt) ?? "Untitled"
    }

    public var isEditable: Bool { source == .ils && isAfterLimit != true }

    /// Editing keeps such a pause, but ends one that a problem has caused.
    package var isPausedByUser: Bool { isPaused == true && problem == nil }

    /// The label of the button that pauses or resumes it. Only one that repeats has that.
    public var pauseLabel: String? { isEditable && cron != nil ? (isPaused == true ? "Resume" : "Pause") : nil }

    public var removalLabel: String { isEditable && cron != nil ? "Delete" : "Cancel" }

    public var removalQuestion: String { "\(removalLabel) “\(title)”? It will not run again." }

    public var badge: StateLabel? {
        if isPaused == true { return StateLabel(text: "Paused", tone: problem == nil ? .neutral : .warning) }
        return source == .claude ? StateLabel(text: "By Claude", tone: .neutral) : nil
    }

    /// The project or the session that it runs in, and its limits.
    public var place: String {
        Wording.facts(
            path.map { "New session in \(Folder(path: $0).name)" } ?? sessionTitle.map { "In “\($0)”" },
            worktree == true ? "worktree" : nil, options?.maxBudgetUSD.map { "up to \(Wording.cost($0))" })
    }

    /// How often it runs, and when next. Commands are enclosed in backticks.
    public func timing(in zone: TimeZone, now: Date = Date()) -> String {
        let next = nextRunAt.map { $0 <= now ? "due now" : Moment($0, in: zone).phrase(now: now) }
        guard cron != nil else {
            return (next ?? at.map { Moment($0, in: zone).phrase(now: now) } ?? "").capitalizingFirst
        }
        let form = ScheduleForm(self, zone: zone)
        let isElsewhere = form.zone.secondsFromGMT(for: now) != zone.secondsFromGMT(for: now)
        return Wording.facts(
            form.summary + (isElsewhere ? " (\(form.zone.identifier))" : ""),
            next.map { "next \($0)" + (isElsewhere ? ", your time" : "") })
    }

    public func lastRunLabel(now: Date = Date()) -> String? {
        lastRun.map { Wording.facts("Last run \(Wording.age(of: $0.at, now: now))", $0.status?.badge?.label) }
    }

    /// For the chat of its session.
    public func line(in zone: TimeZone, now: Date = Date()) -> String {
        "\(nextRunAt.map { "Scheduled " + Moment(max($0, now), in: zone).shortPhrase(now: now) } ?? "Paused"): \(title)"
    }
}

extension Phrase {
    public static let schedules = "Schedules"
    public static let newSchedule = "New schedule"
    public static let editSchedule = "Edit schedule"
    public static let sendLater = "Send later"
    public static let sendLaterHint = "Only text can be scheduled. Attachments stay in the chat’s message box."
    public static let nextRuns = "Next runs"
    public static let cronHint = "Minute, hour, day, month and weekday."
    public static let schedulesHint =
        "Each result comes as an alert. If the machine sleeps through a run, it catches up once when it wakes."
}

extension EmptyNote {
    public static let schedules = EmptyNote(
        title: "Nothing is scheduled", advice: "Run a prompt every morning, or send a message later from a chat’s menu."
    )
}
