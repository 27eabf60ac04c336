import Foundation

/// Puts a highlighter's colours onto code without changing a character of it.
public enum CodeHighlighting {
    /// The highlighter trims white space at both ends, which is put back. Text that differs otherwise is not used.
    public static func apply(_ coloured: AttributedString?, to code: String) -> AttributedString {
        guard let coloured else { return AttributedString(code) }
        let text = String(coloured.characters)
        if text == code { return coloured }
        let before = code.prefix(while: \.isWhitespace)
        let after = code.dropFirst(before.count + text.count)
        guard before + text + after == code, after.allSatisfy(\.isWhitespace) else { return AttributedString(code) }
        return AttributedString(String(before)) + coloured + AttributedString(String(after))
    }
}
