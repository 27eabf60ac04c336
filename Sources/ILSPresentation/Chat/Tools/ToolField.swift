import Foundation
import ILSShared

/// One member of a tool's input.
public struct ToolField: Equatable, Sendable {
    public let label: String
    public let value: String
    /// False if `value` is JSON made from a number, a list or the like.
    var isText = true

    /// The members that say most about a call, in the order in which they are shown. Others follow by name.
    private static let leading = [
        "command", "file_path", "notebook_path", "pattern", "url", "query", "skill", "description", "path",
        "old_string", "new_string", "content",
    ]
    private static let labels = ["file_path": "File", "old_string": "Replace", "new_string": "With", "url": "URL"]

    static func list(of input: JSONValue, in folder: String?) -> [ToolField] {
        let rank = { (key: String) in leading.firstIndex(of: key) ?? leading.count }
        // The CLI adds this default to every edit.
        let members = (input.object ?? [:]).filter { $0.key != "replace_all" || $0.value != false }
        return members.sorted { (rank($0.key), $0.key) < (rank($1.key), $1.key) }.map { key, value in
            let text = value.string ?? json(of: value)
            let prefix = folder.flatMap { key.hasSuffix("path") && text.hasPrefix($0 + "/") ? $0 + "/" : nil }
            let words = key.replacingOccurrences(of: "_", with: " ")
            return ToolField(
                label: labels[key] ?? words.prefix(1).uppercased() + words.dropFirst(),
                value: String(text.dropFirst(prefix?.count ?? 0)), isText: value.string != nil)
        }
    }

    var revealed: ToolField {
        ToolField(label: Wording.revealed(label), value: Wording.revealed(value), isText: isText)
    }

    func cut(to limit: Int) -> ToolField {
        ToolField(label: label, value: Wording.cut(value, to: limit), isText: isText)
    }

    private static func json(of value: JSONValue) -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.prettyPrinted, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: (try? encoder.encode(value)) ?? Data(), as: UTF8.self)
    }
}
