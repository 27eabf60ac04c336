import ILSShared

/// A tool's input: a change to a file as a diff, and all else as labelled values.
struct ToolInput {
    private(set) var fields: [ToolField]
    private(set) var diff: [DiffLine] = []

    init(of tool: String, _ input: JSONValue, in folder: String?) {
        var rest = input.object ?? [:]
        if tool == "Write", let content = rest["content"]?.string, !content.isEmpty {
            rest["content"] = nil
            diff.add(from: "", to: Wording.revealed(content))
        } else if tool == "Edit", let (old, new) = Self.replacement(in: input) {
            (rest["old_string"], rest["new_string"]) = (nil, nil)
            diff.add(from: old, to: new)
        } else if tool == "MultiEdit", let edits = rest["edits"]?.array,
            edits.allSatisfy({ Self.replacement(in: $0) != nil })
        {
            rest["edits"] = nil
            for (number, edit) in zip(1..., edits) {
                diff.add(.heading, "Edit \(number)" + (edit["replace_all"] == true ? ", everywhere" : ""))
                if let (old, new) = Self.replacement(in: edit) { diff.add(from: old, to: new) }
            }
        }
        let questions = tool == "AskUserQuestion" ? rest.removeValue(forKey: "questions")?.array ?? [] : []
        fields = questions.map(Self.field(forQuestion:)) + ToolField.list(of: .object(rest), in: folder)
    }

    private static func field(forQuestion json: JSONValue) -> ToolField {
        let options = (json["options"]?.array ?? []).map { "\n• " + ($0["label"]?.string ?? "") }
        return ToolField(
            label: json["header"]?.string ?? "Question", value: (json["question"]?.string ?? "") + options.joined())
    }

    /// A line diff cannot show a change to only the trailing newline, so in that case both texts get an end marker.
    private static func replacement(in edit: JSONValue) -> (old: String, new: String)? {
        guard let old = edit["old_string"]?.string, let new = edit["new_string"]?.string else { return nil }
        let endsDiffer = !old.isEmpty && !new.isEmpty && (old.utf8.last == 0x0A) != (new.utf8.last == 0x0A)
        let shown = { (text: String) in Wording.revealed(endsDiffer && text.utf8.last == 0x0A ? text + "⏎" : text) }
        return (shown(old), shown(new))
    }
}
