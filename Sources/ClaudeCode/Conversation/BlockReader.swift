import Foundation
import ILSShared

/// Reads content that is either plain text or a list of the model API's blocks.
struct BlockReader {
    /// How many bytes of a tool's output are kept.
    let outputLimit: Int
    var outcome: ToolOutcome?

    /// The byte limit for each string in a tool's input. An `outputLimit` of 0 means that the caller is the search
    /// index, which needs inputs but no output.
    private var inputLimit: Int { outputLimit == .max ? .max : outputLimit == 0 ? Entry.searchLimit : 4 * outputLimit }

    func blocks(in owner: Fields?, under key: String) -> [Block] {
        guard let owner else { return [] }
        if let text = owner.string(key) { return [.text(text)] }
        return Self.parts(in: owner, under: key).compactMap(block)
    }

    /// The blocks as they were written, with the pictures of a tool's result after that result.
    static func parts(in owner: Fields, under key: String) -> [Fields] {
        owner.objects(key).flatMap { [$0] + $0.objects("content").filter { $0.string("type") == "image" } }
    }

    private func block(_ part: Fields) -> Block? {
        switch part.string("type") {
        case "text": return .text(part.string("text") ?? "")
        case "thinking": return .thinking(part.string("thinking") ?? "")
        case "image": return .image(ImageInfo(mediaType: part.object("source")?.string("media_type")))
        case "tool_use":
            guard let id = part.string("id"), let name = part.string("name") else { return nil }
            let (input, isCut) = part.json("input", stringLimit: inputLimit) ?? ([:], false)
            var use = ToolUse(id: id, name: name, input: input)
            use.isTruncated = isCut ? true : nil
            return .toolUse(use)
        case "tool_result":
            guard let id = part.string("tool_use_id") else { return nil }
            let (output, isCut) = output(of: part)
            var result = ToolResult(toolUseId: id, content: output, isError: part.flag("is_error"))
            result.outcome = outcome
            result.isTruncated = isCut || output.hasPrefix(Self.previewTag) ? true : nil
            return .toolResult(result)
        default: return nil
        }
    }

    /// The tag that starts a result whose whole text the CLI has moved to a file.
    static let previewTag = "<persisted-output>"

    private func output(of result: Fields) -> (text: String, isCut: Bool) {
        var (output, isCut) = result.string("content", limit: outputLimit) ?? ("", false)
        for part in result.objects("content") where !isCut {
            guard let more = part.string("text", limit: max(0, outputLimit - output.utf8.count)) else { continue }
            output = output + (output.isEmpty ? "" : "\n") + more.text
            isCut = more.isCut
        }
        guard output.hasPrefix("<tool_use_error>") else { return (output, isCut) }
        return (CommandMarkup.content(of: "tool_use_error", in: output) ?? output, isCut)
    }
}
