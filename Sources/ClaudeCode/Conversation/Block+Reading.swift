import Foundation
import ILSShared

extension Block {
    /// Reads content that is either plain text or a list of the model API's blocks.
    static func list(in owner: Fields?, under key: String, outcome: ToolOutcome? = nil) -> [Block] {
        guard let owner else { return [] }
        if let text = owner.string(key) { return [.text(text)] }
        return owner.objects(key).compactMap { Block($0, outcome: outcome) }
    }

    private init?(_ block: Fields, outcome: ToolOutcome?) {
        switch block.string("type") {
        case "text": self = .text(block.string("text") ?? "")
        case "thinking": self = .thinking(block.string("thinking") ?? "")
        case "image": self = .image(ImageInfo(mediaType: block.object("source")?.string("media_type")))
        case "tool_use":
            guard let id = block.string("id"), let name = block.string("name") else { return nil }
            self = .toolUse(ToolUse(id: id, name: name, input: block.value("input") ?? [:]))
        case "tool_result":
            guard let id = block.string("tool_use_id") else { return nil }
            var result = ToolResult(toolUseId: id, content: Self.output(of: block), isError: block.flag("is_error"))
            result.outcome = outcome
            self = .toolResult(result)
        default: return nil
        }
    }

    private static func output(of result: Fields) -> String {
        let parts = list(in: result, under: "content").map { if case .text(let text) = $0 { text } else { "[image]" } }
        let output = parts.joined(separator: "\n")
        return output.hasPrefix("<tool_use_error>")
            ? CommandMarkup.content(of: "tool_use_error", in: output) ?? output : output
    }
}

extension ToolOutcome {
    /// From the row that carries a tool's result, whether it is live or on disk.
    init?(_ row: Fields) {
        let details = row.object("tool_use_result") ?? row.object("toolUseResult")
        let decision =
            row.objects("tool_result_meta").first?.object("permission_decision") ?? row.object("permissionDecision")
        if row.string("tool_use_result") ?? row.string("toolUseResult") == "User rejected tool use" {
            self = .stopped
        } else if decision?.string("decision") == "reject" {
            self = .denied
        } else if details?.string("backgroundTaskId") != nil || details?.string("status") == "async_launched" {
            self = .inBackground
        } else {
            return nil
        }
    }
}
