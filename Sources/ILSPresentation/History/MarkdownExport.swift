import ILSShared

/// A conversation as a Markdown document.
package enum MarkdownExport {
    package static func heading(of session: Session) -> String {
        let facts = [
            ("Folder", session.projectPath), ("Branch", session.gitBranch),
            ("Started", WireFormat.text(of: session.createdAt)),
        ]
        let lines = facts.compactMap { label, value in value.map { "- \(label): \($0)\n" } }
        return "# \(Wording.oneLine(session.title, limit: 200))\n\n\(lines.joined())\n"
    }

    /// `speaker` is the role in the last heading, so that each of Claude's turns gets only one heading.
    package static func text(of message: Message, after speaker: inout Message.Role?) -> String {
        let body = message.blocks.compactMap { text(of: $0, from: message.role) }.map { $0 + "\n\n" }.joined()
        let isSpoken = message.role == .assistant || message.isPrompt
        guard isSpoken, !body.isEmpty, speaker != message.role else { return body }
        speaker = message.role
        return "## \(message.role == .user ? "You" : "Claude")\n\n" + body
    }

    private static func text(of block: Block, from role: Message.Role) -> String? {
        switch block {
        case .text(let text): text.isEmpty ? nil : role == .system ? quoted(text) : Fence.closingAny(in: text)
        case .thinking(let text): text.isEmpty ? nil : quoted("Thinking: " + text)
        case .toolUse(let use):
            (["**\(ToolCall.displayName(of: use.name))**"]
                + ToolField.list(of: use.input, in: nil).map { "\($0.label):\n\n" + fenced($0.value) })
                .joined(separator: "\n\n")
        case .toolResult(let result): "\(result.isError ? "Error" : "Output"):\n\n" + fenced(result.content)
        case .image: "(An image)"
        case .unknown: nil
        }
    }

    private static func quoted(_ text: String) -> String {
        text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline).map { "> " + $0 }.joined(
            separator: "\n")
    }

    /// The fence is longer than any run of backticks inside it.
    private static func fenced(_ text: String) -> String {
        let longest = text.utf8.split { $0 != UInt8(ascii: "`") }.map(\.count).max() ?? 0
        let fence = String(repeating: "`", count: max(3, longest + 1))
        return "\(fence)\n\(text)\n\(fence)"
    }
}
