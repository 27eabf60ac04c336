import Foundation
import HostSystem

/// Markup that the CLI records as a user message, although the user did not type it in that form.
enum CommandMarkup: Equatable {
    /// A slash command, as it was typed.
    case command(String)
    case output(String)
    /// What another agent, a hook or a monitor has said, as a sentence that names it.
    case message(String)
    case interruption
    case taskEnding(TaskEnding)

    private static let outputTags = ["local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr"]
    private static let hookFeedback = " hook feedback:\n"
    private static let contextTags = [
        "system-reminder", "fork-boilerplate", "ide_opened_file", "ide_selection", "local-command-caveat",
    ]

    init?(_ text: String) {
        if let messages = TeammateMessages.sentences(in: text) {
            self = .message(messages)
            return
        }
        guard text.utf8.first == UInt8(ascii: "<") || text.utf8.first == UInt8(ascii: "[") else { return nil }
        if text.hasPrefix("<bash-input>"), let command = Self.content(of: "bash-input", in: text) {
            self = .command("! \(command)")
        } else if text.hasPrefix("<user-memory-input>"), let note = Self.content(of: "user-memory-input", in: text) {
            self = .command("# \(note)")
        } else if text.hasPrefix("<command-"), let name = Self.content(of: "command-name", in: text) {
            let arguments = Self.content(of: "command-args", in: text) ?? ""
            self = .command(arguments.isEmpty ? name : "\(name) \(arguments)")
        } else if Self.outputTags.contains(where: { text.hasPrefix("<\($0)>") }) {
            let parts = Self.outputTags.compactMap { Self.content(of: $0, in: text) }
            let output = parts.filter { !$0.isEmpty }.joined(separator: "\n")
            self = .output(output.utf8.contains(0x1B) ? output.replacing(/\u{1B}\[[0-9;]*m/, with: "") : output)
        } else if text.hasPrefix("[Request interrupted by user") {
            self = .interruption
        } else if text.hasPrefix("<task-notification>") {
            // The task's own output comes after these three, and could contain the same tags.
            let head = text.range(of: "</summary>").map { String(text[..<$0.upperBound]) } ?? text
            let field = { (tag: String) in Self.content(of: tag, in: head) }
            if field("status") == nil, let event = Self.content(of: "event", in: text) {
                self = .message("\(field("summary") ?? "An event")\n\(event)")
            } else {
                self = .taskEnding(
                    TaskEnding(taskID: field("task-id"), status: field("status"), summary: field("summary")))
            }
        } else {
            return nil
        }
    }

    /// The reason for which a hook kept Claude working. It follows the hook's command.
    init?(hookFeedback text: String) {
        guard let heading = text.prefix(60).range(of: Self.hookFeedback) else { return nil }
        let rest = text[heading.upperBound...]
        let reason = rest.first == "[" ? rest.range(of: "]: ").map { rest[$0.upperBound...] } ?? rest : rest
        self = .message(
            "\(text[..<heading.lowerBound]) hook says: \(reason.trimmingCharacters(in: .whitespacesAndNewlines))")
    }

    /// Removes the lines that mark where a paste begins and ends.
    static func withoutPasteMarks(_ text: String) -> String {
        guard Array(text.utf8).position(of: Array("<pasted_content id=".utf8)) != nil else { return text }
        return text.split(separator: "\n", omittingEmptySubsequences: false).filter {
            $0.utf8.count > 100 || $0.wholeMatch(of: /<\/?pasted_content( id="\w*")?>/) == nil
        }.joined(separator: "\n").trimmingCharacters(in: .newlines)
    }

    /// Removes the context that an editor or the CLI put before the user's own words.
    static func withoutContext(_ text: String) -> String {
        var rest = text[...]
        while rest.utf8.first == UInt8(ascii: "<"), let tag = contextTags.first(where: { rest.hasPrefix("<\($0)>") }),
            let end = rest.range(of: "</\(tag)>")
        {
            rest = rest[end.upperBound...].drop(while: \.isWhitespace)
        }
        return String(rest)
    }

    static func content(of tag: String, in text: String) -> String? {
        guard let start = text.range(of: "<\(tag)>"), let end = text.range(of: "</\(tag)>", options: .backwards),
            start.upperBound <= end.lowerBound
        else { return nil }
        return text[start.upperBound..<end.lowerBound].trimmingCharacters(in: .whitespacesAndNewlines)
    }
}
