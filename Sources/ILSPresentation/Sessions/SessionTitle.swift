import Foundation

/// Makes a title of a first message, which may be full of tags and Markdown.
package enum SessionTitle {
    /// Nil if no words are left.
    package static func from(_ prompt: String) -> String? {
        let line = Wording.oneLine(withoutMarkup(String(prompt.unicodeScalars.prefix(1000))), limit: 80)
        return line.isEmpty ? nil : line
    }

    private static func withoutMarkup(_ text: String) -> String {
        // A fast path: most prompts contain no markup, and a list needs many titles.
        guard text.utf8.contains(where: "<`*#[>".utf8.contains) else { return text }
        // A tag that follows a word is more likely code, as in `Array<Int>`.
        return text.replacing(/(^|[\s>])(<[a-zA-Z][\w-]*(\s[^<>]*)?(>|$))+|<\/[\w-]+>/, with: " ")
            .replacing(/!?\[([^\]]*)\]\([^)]*(?:\)|$)/) { $0.1 }
            .replacing(/```\w*|`|\*\*/, with: "")
            .replacing(/(^|\s)#{1,6}\s|^\s*>\s/, with: " ")
    }
}
