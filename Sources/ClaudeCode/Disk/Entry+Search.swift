import ILSShared

extension Entry {
    static let searchLimit = 1 << 20

    /// Prompts, replies and the inputs of tools. Thinking and notices are left out, and tools' output is read apart.
    var searchableText: String {
        guard role != .system else { return "" }
        let parts = blocks.flatMap { block in
            switch block {
            case .text(let text): [text]
            case .toolUse(let use): Self.strings(in: use.input)
            default: [String]()
            }
        }
        let text = parts.joined(separator: "\n")
        return text.utf8.count > Self.searchLimit
            ? String(decoding: text.utf8.prefix(Self.searchLimit), as: UTF8.self) : text
    }

    private static func strings(in value: JSONValue) -> [String] {
        switch value {
        case .string(let text): [text]
        case .array(let values): values.flatMap(strings)
        case .object(let members): members.sorted { $0.key < $1.key }.flatMap { strings(in: $0.value) }
        default: []
        }
    }
}
