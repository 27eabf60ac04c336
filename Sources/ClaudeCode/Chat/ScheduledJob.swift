import Foundation

/// A prompt that Claude has scheduled for itself, with `/loop` or its own tools. It runs only while its process lives.
/// A process that resumes the session restores those that repeat.
package struct ScheduledJob: Codable, Equatable, Sendable {
    static let tools = ["CronCreate", "CronDelete", "ScheduleWakeup"]

    package let id: String
    package let prompt: String
    /// Nil for a job that runs once.
    package let cron: String?
    package var nextRunAt: Date?
    private let isWakeUp: Bool

    init?(_ listed: Fields) {
        guard let id = listed.string("id") else { return nil }
        (self.id, prompt) = (id, listed.string("prompt") ?? "")
        cron = listed.flag("recurring") ? listed.string("schedule") : nil
        nextRunAt = listed.date(seconds: "next_fire_at", scale: 1000)
        isWakeUp = listed.flag("loop")
    }

    /// The message that has Claude delete the job. No control request does that.
    package var deletionRequest: String {
        let how = isWakeUp ? "Call ScheduleWakeup with stop: true" : "Delete it with CronDelete"
        return "I cancelled the scheduled job \(id). \(how), and do nothing else."
    }
}
