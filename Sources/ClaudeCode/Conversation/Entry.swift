import Foundation
import ILSShared

/// A row of a conversation that a person should see. The CLI's output and its transcripts use almost the same format,
/// and both are parsed here, so that a reply looks the same live and after a reload.
package struct Entry: Sendable {
    /// The row's uuid.
    package let rowID: String
    /// The id of the message that starts here. It equals `rowID`, except for a mid-turn prompt and a task's ending.
    package private(set) var id: String
    package private(set) var role = Message.Role.system
    package private(set) var kind: NoticeKind?
    package private(set) var blocks: [Block] = []
    /// Why a model call failed, if this row reports that.
    package private(set) var failure: ErrorCode?
    package let createdAt: Date
    /// For a reply, the number of tokens that the model was given.
    package private(set) var contextTokens: Int?
    /// Rows that share it are blocks of one reply.
    private(set) var replyID: String?
    private var taskEnding: TaskEnding?

    /// The most bytes of a tool's output that are kept. The rest is fetched on demand.
    package static let outputLimit = 16_000

    /// Nil for rows that are bookkeeping or context for the model, and for a subagent's rows in the live output.
    /// `date` is for a row that has no time of its own.
    init?(_ row: Fields, outputLimit: Int = outputLimit, date: @autoclosure () -> Date = Date()) {
        // The prompt of a job that Claude scheduled is marked like context for the model, but explains the reply below.
        let isContext = row.flag("isMeta") && !row.has("wakeupSource")
        let isHooks = row.string("rowSource") == "hook" || row.has("hook_feedback")
        let isHidden = !isHooks && (isContext || row.flag("isSynthetic") || row.flag("isCompactSummary"))
        guard !isHidden, let uuid = row.string("uuid"), row.string("parent_tool_use_id") == nil else { return nil }
        (rowID, id) = (uuid, uuid)
        createdAt = row.string("timestamp").flatMap(WireFormat.date) ?? date()
        let reader = BlockReader(outputLimit: outputLimit)
        switch row.string("type") {
        case "user" where isHooks: readHookFeedback(row, with: reader)
        case "user": readUser(row, with: BlockReader(outputLimit: outputLimit, outcome: ToolOutcome(row)))
        case "assistant": readAssistant(row, with: reader)
        case "attachment": readAttachment(row.object("attachment"), with: reader)
        case "system": readSystem(row)
        default: break
        }
        if blocks.isEmpty { return nil }
    }

    /// Creates a placeholder for a row that was too long to read.
    init(skippedLine id: String, at date: Date) {
        rowID = id
        self.id = id
        createdAt = date
        becomeNotice(.info, "A message over \(Fields.lineLimit >> 20) MB was skipped here.")
    }

    package var text: String {
        blocks.compactMap { if case .text(let text) = $0 { text } else { nil } }.joined(separator: "\n\n")
    }

    /// Names the task whose end this reports. Nil if a turn waited for it, since its tool call then says all.
    package func naming(oneOf tasks: [SessionTask]) -> Entry? {
        guard let taskEnding, let task = tasks.last(where: { $0.id == taskEnding.taskID }) else { return self }
        var named = self
        named.becomeNotice(.backgroundTask, taskEnding.sentence(about: task))
        return task.isBackground ? named : nil
    }

    /// Whether a person wrote it. Tool results have the user's role too.
    package var isPrompt: Bool { role == .user && !hasToolResult }

    var hasToolResult: Bool { blocks.contains { if case .toolResult = $0 { true } else { false } } }

    private mutating func readHookFeedback(_ row: Fields, with reader: BlockReader) {
        blocks = reader.blocks(in: row.object("message"), under: "content")
        if case .message(let sentence) = CommandMarkup(hookFeedback: text) {
            becomeNotice(.info, sentence)
        } else {
            blocks = []
        }
    }

    private mutating func readUser(_ row: Fields, with reader: BlockReader) {
        role = .user
        blocks = reader.blocks(in: row.object("message"), under: "content")
        // What a person typed is text, whatever it looks like.
        let isTyped = ["sdk", "typed", "queued"].contains(row.string("promptSource"))
        if row.string("promptSource") != "sdk" {
            blocks = blocks.map {
                if case .text(let text) = $0 { .text(CommandMarkup.withoutPasteMarks(text)) } else { $0 }
            }
        }
        if !isTyped || blocks.count > 1 {
            blocks = blocks.compactMap { block in
                guard case .text(let text) = block else { return block }
                let own = CommandMarkup.withoutContext(text)
                return own.isEmpty ? nil : .text(own)
            }
        }
        guard !isTyped, !hasToolResult, let markup = CommandMarkup(text) else { return }
        switch markup {
        // Asked for another model, the CLI records a command that nobody typed, and reports only its outcome.
        case .command(let command) where row.flag("noCommandRan") && ClaudeProcess.OptionCommand(command) == .model:
            blocks = []
        case .command(let command): blocks = [.text(command)]
        // The compaction has its own row, so do not report it twice.
        case .output(let output): becomeNotice(.info, output.hasPrefix("Compacted") ? "" : output)
        case .message(let sentence): becomeNotice(.info, sentence)
        case .interruption: becomeNotice(.stopped, "Stopped")
        case .taskEnding(let ending): become(ending)
        }
    }

    private mutating func readAssistant(_ row: Fields, with reader: BlockReader) {
        let message = row.object("message")
        role = .assistant
        blocks = reader.blocks(in: message, under: "content")
        if row.flag("isApiErrorMessage") || row.flag("is_api_error_message") || row.string("error") != nil {
            failure = Self.code(forError: row.string("error"))
            becomeNotice(.error, explanationOfFailure())
        } else if message?.string("model") == "<synthetic>" {
            // The CLI's filler for a turn that a crash left without an answer.
            if text == "No response requested." { blocks = [] }
        } else {
            replyID = message?.string("id")
            contextTokens = message?.object("usage").map { Usage($0) }.map { $0.total - $0.outputTokens }
        }
    }

    private mutating func readAttachment(_ attachment: Fields?, with reader: BlockReader) {
        guard let attachment else { return }
        let (type, hook) = (attachment.string("type"), attachment.string("hookName") ?? "A hook")
        switch type {
        case "hook_system_message":
            becomeNotice(.info, attachment.string("content").map { "\(hook) says: \($0)" } ?? "")
        case "hook_non_blocking_error": becomeNotice(.info, "\(hook) hook: \(attachment.string("stderr") ?? "Failed")")
        case "hook_stopped_continuation":
            becomeNotice(.info, "\(hook) hook stopped Claude: \(attachment.string("message") ?? "no reason given")")
        case "queued_command": readQueuedCommand(attachment, with: reader)
        default: break
        }
    }

    private mutating func readQueuedCommand(_ attachment: Fields, with reader: BlockReader) {
        if attachment.string("commandMode") ?? "prompt" == "prompt" {
            role = .user
            id = attachment.string("source_uuid") ?? rowID
            blocks = reader.blocks(in: attachment, under: "prompt")
            return
        }
        switch attachment.string("prompt").flatMap({ CommandMarkup($0) }) {
        case .taskEnding(let ending): become(ending)
        case .message(let sentence): becomeNotice(.info, sentence)
        default: break
        }
    }

    private mutating func readSystem(_ row: Fields) {
        switch (row.string("subtype"), row.string("content").flatMap({ CommandMarkup($0) })) {
        case ("compact_boundary", _):
            becomeNotice(.compaction, "Conversation compacted")
        case ("model_fallback", _):
            becomeNotice(.info, row.string("content") ?? "Switched to the fallback model")
        case ("informational", _) where ["warning", "error"].contains(row.string("level")):
            // Such as a hook's reason for blocking a prompt.
            becomeNotice(.error, row.string("content") ?? "")
        case ("informational", _) where row.string("content")?.prefix(200).contains(" says: ") == true:
            // A hook's `systemMessage`, which is an attachment on disk.
            becomeNotice(.info, row.string("content") ?? "")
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
        taskEnding = ending
        becomeNotice(.backgroundTask, ending.sentence())
    }

    private func explanationOfFailure() -> String {
        switch failure {
        // The CLI's own advice, `/login`, works only in a terminal.
        case .notLoggedIn where text.hasPrefix("Not logged in"): ClaudeAdvice.notLoggedIn
        case .notLoggedIn: "\(ModelFailure.explanation(of: text) ?? text)\n\(ClaudeAdvice.logIn)"
        case .rateLimited: ModelFailure.explanation(of: text) ?? "A rate limit was reached. \(text)"
        default: ModelFailure.explanation(of: text) ?? text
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
