import Foundation

/// Adjusts a reply where CommonMark would not show what the model meant. Code stays as it is.
public enum ReplyMarkdown {
    /// Both apps open a link under this address as a file. The name can never resolve.
    private static let fileAddress = "https://file.invalid/"
    private static let formulaMarks = [("$$", "$$"), ("\\[", "\\]"), ("\\(", "\\)"), ("$", "$")].map {
        (opening: Array($0.unicodeScalars), closing: Array($1.unicodeScalars))
    }
    private static let formulaLimit = 2000

    /// Formulas are left as written, bold works beside CJK punctuation, and a path in backticks links to its file.
    public static func prepared(_ markdown: String) -> String {
        guard !markdown.contains("~~~") else { return markdown }
        // An array, since `+=` on a string's scalars copies the whole string.
        var (result, rest) = ([Unicode.Scalar](), Array(markdown.unicodeScalars)[...])
        var isInLink = false
        while let scalar = rest.first {
            if ["[", "]", "\n"].contains(scalar) { isInLink = scalar == "[" }
            if let literal = literal(in: rest, startsLine: result.last ?? "\n" == "\n") {
                result += literal
                rest = rest.dropFirst(literal.count)
            } else if scalar == "`" {
                let code = codeSpan(in: rest)
                rest = rest.dropFirst(code.count)
                let text = String(String.UnicodeScalarView(code))
                result += (isInLink ? text : linked(text)).unicodeScalars
            } else if scalar == "$" || scalar == "\\", let formula = formula(in: rest) {
                result += formula.flatMap { $0.isASCII && isPunctuation($0) ? ["\\", $0] : [$0] }
                rest = rest.dropFirst(formula.count)
            } else if scalar == "*" {
                let stars = rest.prefix { $0 == "*" }
                rest = rest.dropFirst(stars.count)
                // Between punctuation and a letter, stars neither open nor close. A word joiner is neither.
                let (before, after) = (result.last ?? " ", rest.first ?? " ")
                if isPunctuation(before), isCJKLetter(after) { result.append("\u{2060}") }
                result += stars
                if isCJKLetter(before), isPunctuation(after) { result.append("\u{2060}") }
            } else {
                let count = scalar == "\\" ? 2 : 1
                result += rest.prefix(count)
                rest = rest.dropFirst(count)
            }
        }
        return String(String.UnicodeScalarView(result))
    }

    /// The path that a link of `prepared` stands for, which may be relative to the session's folder.
    public static func file(linkedBy link: URL) -> String? {
        link.absoluteString.hasPrefix(fileAddress) ? String(link.absoluteString.dropFirst(fileAddress.count)) : nil
    }

    /// A bare address, or a line that is indented like code and is no list item.
    private static func literal(in text: ArraySlice<Unicode.Scalar>, startsLine: Bool) -> ArraySlice<Unicode.Scalar>? {
        if text.starts(with: "://".unicodeScalars) { return text.prefix { $0.isASCII && $0.value > 0x20 && $0 != "`" } }
        guard startsLine, text.first == "\t" || text.starts(with: "    ".unicodeScalars) else { return nil }
        let line = text.prefix { $0 != "\n" }
        let start = line.first { $0 != " " && $0 != "\t" } ?? " "
        return "-*`0123456789".unicodeScalars.contains(start) ? nil : line
    }

    /// A code span or a fenced block. Only its opening backticks if it never closes.
    private static func codeSpan(in text: ArraySlice<Unicode.Scalar>) -> ArraySlice<Unicode.Scalar> {
        let ticks = text.prefix { $0 == "`" }
        var rest = text.dropFirst(ticks.count)
        while let start = rest.firstIndex(of: "`") {
            let run = rest[start...].prefix { $0 == "`" }
            if run.count == ticks.count { return text[..<run.endIndex] }
            rest = rest[run.endIndex...]
        }
        return ticks.count < 3 ? ticks : text
    }

    private static func linked(_ code: String) -> String {
        guard code.utf8.count < 300, code.utf8.contains(where: { $0 == 0x2F || $0 == 0x3A }),
            let (_, path, line) = code.wholeMatch(of: /`([A-Za-z0-9_.\/-]*\.[a-z][a-z0-9]{0,7})(:[0-9:-]+)?`/)?.output,
            path.contains("/") || (line != nil && !path.hasSuffix(".com"))
        else { return code }
        return "[\(code)](\(fileAddress)\(path))"
    }

    private static func formula(in text: ArraySlice<Unicode.Scalar>) -> ArraySlice<Unicode.Scalar>? {
        guard let (opening, closing) = formulaMarks.first(where: { text.starts(with: $0.opening) }) else { return nil }
        let reach = text.dropFirst(opening.count).prefix(formulaLimit).prefix {
            $0 != "`" && (opening.count > 1 || $0 != "\n")
        }
        guard let end = reach.firstRange(of: closing) else { return nil }
        let inside = reach[..<end.lowerBound]
        guard inside.contains(where: "\\^_*=".unicodeScalars.contains) else { return nil }
        // Prices and shell variables have dollar signs too.
        let isTight = inside.first != " " && inside.last != " " && !inside.contains(["*", "*"])
        let isPrice = ("0"..."9").contains(text[end.upperBound...].first ?? " ")
        return opening.count > 1 || (isTight && !isPrice) ? text[..<end.upperBound] : nil
    }

    private static func isPunctuation(_ scalar: Unicode.Scalar) -> Bool {
        Character(scalar).isPunctuation || (scalar.isASCII && Character(scalar).isSymbol)
    }

    private static func isCJKLetter(_ scalar: Unicode.Scalar) -> Bool {
        scalar.value >= 0x2E80 && scalar.properties.isAlphabetic
    }
}
