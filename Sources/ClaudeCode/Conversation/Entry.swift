import Foundation
import ILSShared

/// A row of a conversation that a person should see. The CLI's output and its transcripts spell rows almost alike,
/// and both are read here, so that a reply looks the same live and after a reload.
package struct Entry: Sendable {
    /// The row's uuid.
    package let rowID: String
    /// The id of the message that starts here. It differs from `rowID` only for a prompt taken in mid-turn.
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
        blocks = Block.list(in: row.object("message"), under: "content")
        // What a person typed is text, whatever it looks like.
        let isTyped = ["sdk", "typed"].contains(row.string("promptSource"))
        guard !isTyped, let markup = CommandMarkup(text) else { return }
        switch markup {
        case .command(let command): blocks = [.text(command)]
        case .output(let output): becomeNotice(.info, output)
        case .interruption: becomeNotice(.stopped, "Stopped")
        case .forTheModel: blocks = []
        }
    }

    private mutating func readAssistant(_ row: Fields) {
        let message = row.object("message")
        role = .assistant
        blocks = Block.list(in: message, under: "content")
        if row.flag("isApiErrorMessage") || row.flag("is_api_error_message") || row.string("error") != nil {
            failure = Self.code(forError: row.string("error"))
            becomeNotice(.error, failure == .notLoggedIn ? "\(text)\n\(ClaudeAdvice.logIn)" : text)
        } else if message?.string("model") == "<synthetic>" {
            // The CLI's filler for a turn that a crash left without an answer.
            if text == "No response requested." { blocks = [] }
        } else {
            replyID = message?.string("id")
        }
    }

    private mutating func readAttachment(_ attachment: Fields?) {
        guard let attachment, attachment.string("type") == "queued_command",
            attachment.string("commandMode") ?? "prompt" == "prompt"
        else { return }
        role = .user
        id = attachment.string("source_uuid") ?? rowID
        blocks = Block.list(in: attachment, under: "prompt")
    }

    private mutating func readSystem(_ row: Fields) {
        switch (row.string("subtype"), row.string("content").flatMap(CommandMarkup.init)) {
        case ("compact_boundary", _):
            becomeNotice(.compaction, "Conversation compacted")
        case ("model_fallback", _):
            becomeNotice(.info, row.string("content") ?? "Switched to the fallback model")
        case ("local_command", .command(let command)):
            (role, blocks) = (.user, [.text(command)])
        case ("local_command", .output(let output)) where !output.isEmpty:
            // Live, the CLI reports this row as a reply.
            (role, blocks) = (.assistant, [.text(output)])
        default: break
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

extension Block {
    /// Reads content that is either plain text or a list of the model API's blocks.
    fileprivate static func list(in owner: Fields?, under key: String) -> [Block] {
        guard let owner else { return [] }
        if let text = owner.string(key) { return [.text(text)] }
        return owner.objects(key).compactMap(Block.init)
    }

    private init?(_ block: Fields) {
        switch block.string("type") {
        case "text": self = .text(block.string("text") ?? "")
        case "thinking": self = .thinking(block.string("thinking") ?? "")
        case "image": self = .image(ImageInfo(mediaType: block.object("source")?.string("media_type")))
        case "tool_use":
            guard let id = block.string("id"), let name = block.string("name") else { return nil }
            self = .toolUse(ToolUse(id: id, name: name, input: block.value("input") ?? [:]))
        case "tool_result":
            guard let id = block.string("tool_use_id") else { return nil }
            let parts = Self.list(in: block, under: "content").map { part in
                if case .text(let text) = part { text } else { "[image]" }
            }
            self = .toolResult(
                ToolResult(toolUseId: id, content: parts.joined(separator: "\n"), isError: block.flag("is_error")))
        default: return nil
        }
    }
}
