import Foundation

/// What the CLI writes in the user's voice that the user did not type in that form.
enum CommandMarkup: Equatable {
    /// A slash command, as it was typed.
    case command(String)
    case output(String)
    case interruption
    case forTheModel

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
            self = .forTheModel
        } else {
            return nil
        }
    }

    private static func content(of tag: String, in text: String) -> String? {
        guard let start = text.range(of: "<\(tag)>"), let end = text.range(of: "</\(tag)>", options: .backwards),
            start.upperBound <= end.lowerBound
        else { return nil }
        return text[start.upperBound..<end.lowerBound].trimmingCharacters(in: .whitespacesAndNewlines)
    }
}
