import Foundation

/// What the members of a team send each other. The CLI wraps one or several in instructions for the model.
enum TeammateMessages {
    private static let opening = "<teammate-message "
    private static let preamble = "Another Claude session sent a message"

    /// A paragraph for each message. Nil if the text is something else.
    static func sentences(in text: String) -> String? {
        guard text.utf8.starts(with: opening.utf8) || text.utf8.starts(with: preamble.utf8) else { return nil }
        let messages = text.components(separatedBy: opening).dropFirst().compactMap { part -> String? in
            guard let start = part.firstIndex(of: ">"), let end = part.range(of: "</teammate-message>"),
                start < end.lowerBound, let sender = part[..<start].firstMatch(of: /teammate_id="([^"]*)"/)?.1
            else { return nil }
            let words = part[start..<end.lowerBound].dropFirst().trimmingCharacters(in: .whitespacesAndNewlines)
            return sentence(from: sender, words)
        }
        return messages.isEmpty ? nil : messages.joined(separator: "\n\n")
    }

    /// A change of a teammate's state comes as JSON.
    private static func sentence(from sender: Substring, _ words: String) -> String {
        guard let signal = Fields(json: Array(words.utf8)), let type = signal.string("type") else {
            return "\(sender) says: \(words)"
        }
        let news = type == "idle_notification" ? "has finished" : "sends: \(type.replacing("_", with: " "))"
        let detail = ["result", "summary", "reason", "message"].lazy.compactMap { signal.string($0) }.first
        return "\(sender) \(news)" + (detail.map { "\n\($0)" } ?? "")
    }
}
