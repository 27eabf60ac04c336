import Foundation
import ILSShared

/// A row of a conversation that a person should see. The CLI's output and its transcripts spell rows almost alike,
/// and both are read here, so that a reply looks the same live and after a reload.
package struct Entry: Sendable {
    /// The row's uuid.
    package let rowID: String
    /// The id of the message that starts here. It is `rowID`, but for a mid-turn prompt and a task's ending.
    package private(set) var id: String
    package private(set) var role = Message.Role.system
    package private(set) var kind: NoticeKind?
    package private(set) var blocks: [Block] = []
    /// Why a model call failed, if this row reports that.
    package private(set) var failure: ErrorCode?
    package let createdAt: Date
    package let gitBranch: String?
    /// Rows that share it are blocks of one reply.
    private(set) var replyID: String?

    /// Nil for rows that are bookkeeping, context for the model, or a subagent's.
    init?(_ row: Fields) {
        let isHidden = ["isMeta", "isSynthetic", "isCompactSummary", "isSidechain"].contains(where: row.flag)
        guard let uuid = row.string("uuid"), !isHidden, row.string("parent_tool_use_id") == nil else { return nil }
        (rowID, id) = (uuid, uuid)
        createdAt = row.string("timestamp").flatMap(WireFormat.date) ?? Date()
        gitBranch = row.string("gitBranch")
        switch row.string("type") {
        case "user": readUser(row)
        case "assistant": readAssistant(row)
        case "attachment": readAttachment(row.object("attachment"))
        case "system": readSystem(row)
        default: break
        }
        if blocks.isEmpty { return nil }
    }

    /// Stands in for a row that was too long to read.
    init(skippedLine id: String, at date: Date) {
        (rowID, self.id, createdAt, gitBranch) = (id, id, date, nil)
        becomeNotice(.info, "A message over \(Fields.lineLimit >> 20) MB was skipped here.")
    }

    package var text: String {
        blocks.compactMap { if case .text(let text) = $0 { text } else { nil } }.joined(separator: "\n\n")
    }

    package var hasToolResult: Bool { blocks.contains { if case .toolResult = $0 { true } else { false } } }

    private mutating func readUser(_ row: Fields) {
        role = .user
        blocks = Block.list(in: row.object("message"), under: "content", outcome: ToolOutcome(row))
        // What a person typed is text, whatever it looks like.
        let isTyped = ["sdk", "typed"].contains(row.string("promptSource"))
        guard !isTyped, let markup = CommandMarkup(text) else { return }
        switch markup {
        case .command(let command): blocks = [.text(command)]
        // The compaction's own row has said so.
        case .output(let output): becomeNotice(.info, output.hasPrefix("Compacted") ? "" : output)
        case .interruption: becomeNotice(.stopped, "Stopped")
        case .taskEnding(let ending): become(ending)
        }
    }

    private mutating func readAssistant(_ row: Fields) {
        let message = row.object("message")
        role = .assistant
        blocks = Block.list(in: message, under: "content")
        if row.flag("isApiErrorMessage") || row.flag("is_api_error_message") || row.string("error") != nil {
            failure = Self.code(forError: row.string("error"))
            becomeNotice(.error, explanationOfFailure())
        } else if message?.string("model") == "<synthetic>" {
            // The CLI's filler for a turn that a crash left without an answer.
            if text == "No response requested." { blocks = [] }
        } else {
            replyID = message?.string("id")
        }
    }

    private mutating func readAttachment(_ attachment: Fields?) {
        guard let attachment, attachment.string("type") == "queued_command" else { return }
        if attachment.string("commandMode") ?? "prompt" == "prompt" {
            role = .user
            id = attachment.string("source_uuid") ?? rowID
            blocks = Block.list(in: attachment, under: "prompt")
        } else if case .taskEnding(let ending) = attachment.string("prompt").flatMap(CommandMarkup.init) {
            become(ending)
        }
    }

    private mutating func readSystem(_ row: Fields) {
        switch (row.string("subtype"), row.string("content").flatMap(CommandMarkup.init)) {
        case ("compact_boundary", _):
            becomeNotice(.compaction, "Conversation compacted")
        case ("model_fallback", _):
            becomeNotice(.info, row.string("content") ?? "Switched to the fallback model")
        case ("informational", _) where ["warning", "error"].contains(row.string("level")):
            // Such as a hook's reason for blocking a prompt.
            becomeNotice(.error, row.string("content") ?? "")
        case ("task_notification", _):
            become(
                TaskEnding(taskID: row.string("task_id"), status: row.string("status"), summary: row.string("summary")))
        case ("local_command", .command(let command)):
            (role, blocks) = (.user, [.text(command)])
        case ("local_command", .output(let output)) where !output.isEmpty:
            // Live, the CLI reports this row as a reply.
            (role, blocks) = (.assistant, [.text(output)])
        default: break
        }
    }

    /// Live and on disk this is two different rows, so its id comes from the task.
    private mutating func become(_ ending: TaskEnding) {
        id = ending.taskID.map { "task-\($0)" } ?? rowID
        becomeNotice(.backgroundTask, ending.sentence)
    }

    private func explanationOfFailure() -> String {
        switch failure {
        // The CLI's own advice, `/login`, works only in a terminal.
        case .notLoggedIn where text.hasPrefix("Not logged in"): ClaudeAdvice.notLoggedIn
        case .notLoggedIn: "\(text)\n\(ClaudeAdvice.logIn)"
        case .rateLimited: "A rate limit was reached. \(text)"
        default: text
        }
    }

    private mutating func becomeNotice(_ kind: NoticeKind, _ text: String) {
        role = .system
        self.kind = kind
        blocks = text.isEmpty ? [] : [.text(text)]
    }

    private static func code(forError error: String?) -> ErrorCode {
        switch error {
        case "authentication_failed": .notLoggedIn
        case "rate_limit": .rateLimited
        default: .upstream
        }
    }
}
