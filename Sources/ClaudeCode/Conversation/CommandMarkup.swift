import Foundation

/// What the CLI writes in the user's voice that the user did not type in that form.
enum CommandMarkup: Equatable {
    /// A slash command, as it was typed.
    case command(String)
    case output(String)
    case interruption
    case taskEnding(TaskEnding)

    init?(_ text: String) {
        if text.hasPrefix("<command-"), let name = Self.content(of: "command-name", in: text) {
            let arguments = Self.content(of: "command-args", in: text) ?? ""
            self = .command(arguments.isEmpty ? name : "\(name) \(arguments)")
        } else if let tag = ["local-command-stdout", "local-command-stderr"].first(where: { text.hasPrefix("<\($0)>") })
        {
            let output = Self.content(of: tag, in: text) ?? ""
            self = .output(output.replacing(/\u{1B}\[[0-9;]*m/, with: ""))
        } else if text.hasPrefix("[Request interrupted by user") {
            self = .interruption
        } else if text.hasPrefix("<task-notification>") {
            // The task's own output comes after these three, and could contain the same tags.
            let head = text.range(of: "</summary>").map { String(text[..<$0.upperBound]) } ?? text
            let field = { (tag: String) in Self.content(of: tag, in: head) }
            self = .taskEnding(TaskEnding(taskID: field("task-id"), status: field("status"), summary: field("summary")))
        } else {
            return nil
        }
    }

    static func content(of tag: String, in text: String) -> String? {
        guard let start = text.range(of: "<\(tag)>"), let end = text.range(of: "</\(tag)>", options: .backwards),
            start.upperBound <= end.lowerBound
        else { return nil }
        return text[start.upperBound..<end.lowerBound].trimmingCharacters(in: .whitespacesAndNewlines)
    }
}

/// How a command or a subagent that ran in the background ended.
struct TaskEnding: Equatable {
    let taskID: String?
    let status: String?
    let summary: String?

    /// A subagent's summary is its whole report when live and one line on disk, so only a command's is used.
    var sentence: String {
        if let summary, summary.hasPrefix("Background command") { return summary }
        return "A background task "
            + (status == "completed" ? "finished" : status == "failed" ? "failed" : "was stopped")
    }
}
