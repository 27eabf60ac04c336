import Foundation

/// Numbers, times and long texts as people read them.
public enum Wording {
    public static func count(_ number: Int, _ noun: String) -> String {
        "\(Self.number(number)) \(noun)\(number == 1 ? "" : "s")"
    }

    /// With commas between the thousands.
    public static func number(_ number: Int) -> String {
        guard number >= 1000 else { return String(number) }
        return Self.number(number / 1000) + "," + String(1000 + number % 1000).dropFirst()
    }

    /// Such as 950, 12.3K or 4.0M.
    public static func short(_ number: Int) -> String {
        let units: [(size: Double, letter: String)] = [(1e9, "B"), (1e6, "M"), (1e3, "K")]
        guard let unit = units.first(where: { Double(number) >= $0.size * 0.99995 }) else { return String(number) }
        return String(format: "%.1f", Double(number) / unit.size) + unit.letter
    }

    /// Cents, or tenths of a cent while the sum is small.
    public static func cost(_ dollars: Double) -> String {
        guard dollars >= 0.0005 || dollars == 0 else { return "under $0.001" }
        return String(format: dollars < 0.1 && dollars > 0 ? "$%.3f" : "$%.2f", dollars)
    }

    public static func duration(milliseconds: Int) -> String {
        let seconds = Double(milliseconds) / 1000
        return seconds < 60 ? String(format: "%.1f s", seconds) : span(seconds: seconds)
    }

    public static func age(of date: Date, now: Date = Date()) -> String {
        let seconds = now.timeIntervalSince(date)
        if seconds < 60 { return "just now" }
        if seconds < 3600 { return "\(Int(seconds / 60)) min ago" }
        if seconds < 86400 { return "\(Int(seconds / 3600)) h ago" }
        return "\(count(Int(seconds / 86400), "day")) ago"
    }

    /// Joins the non-nil parts into one line, separated by dots.
    package static func facts(_ parts: String?...) -> String { parts.compactMap(\.self).joined(separator: " · ") }

    static func span(seconds: Double) -> String {
        let minutes = max(1, Int(min(seconds, 1e9) / 60))
        if minutes >= 48 * 60 { return count(minutes / (24 * 60), "day") }
        return minutes < 60 ? "\(minutes) min" : "\(minutes / 60) h \(minutes % 60) min"
    }

    /// Splits a sentence into text and code. ILS's own messages put commands between backticks.
    public static func pieces(of sentence: String) -> [(text: String, isCode: Bool)] {
        let parts = sentence.split(separator: "`", omittingEmptySubsequences: false)
        guard !parts.count.isMultiple(of: 2) else { return [(sentence, false)] }
        return parts.enumerated().map { (String($1), !$0.isMultiple(of: 2)) }
    }

    public static func oneLine(_ text: String, limit: Int) -> String {
        let line = singleSpaced(text, limit: 4 * limit)
        return line.utf8.count > limit && line.count > limit ? line.prefix(limit - 1) + "…" : line
    }

    /// With one space for each run of white space and none at the ends, up to about `limit` bytes.
    package static func singleSpaced(_ text: String, limit: Int = .max) -> String {
        var (bytes, needsSpace) = ([UInt8](), false)
        for scalar in text.unicodeScalars {
            guard bytes.count <= limit else { break }
            if (scalar <= " " || !scalar.isASCII) && scalar.properties.isWhitespace {
                needsSpace = !bytes.isEmpty
                continue
            }
            if needsSpace { bytes.append(0x20) }
            needsSpace = false
            UTF8.encode(scalar) { bytes.append($0) }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// A line break at the end starts no further line.
    static func lines(of text: String) -> [String] {
        let lines = text.utf8.split(separator: 0x0A, omittingEmptySubsequences: false).map {
            String(decoding: $0, as: UTF8.self)
        }
        return lines.last == "" ? lines.dropLast() : lines
    }

    /// Spells out characters that reorder or hide text, which could make a command or a change look like another.
    package static func revealed(_ text: String) -> String {
        guard text.utf8.contains(where: { $0 > 0x7E || ($0 < 0x20 && $0 != 0x0A && $0 != 0x09) }) else { return text }
        let scalars = Array(text.unicodeScalars)
        var shown = ""
        for (index, scalar) in scalars.enumerated() {
            if isInvisible(scalar), !isPartOfEmoji(at: index, in: scalars) {
                shown += "<U+\(String(scalar.value, radix: 16).uppercased())>"
            } else {
                shown.unicodeScalars.append(scalar)
            }
        }
        return shown
    }

    private static func isInvisible(_ scalar: Unicode.Scalar) -> Bool {
        guard !scalar.isASCII else { return (scalar < " " && scalar != "\n" && scalar != "\t") || scalar == "\u{7F}" }
        let properties = scalar.properties
        // The last is the braille pattern without dots.
        return [.control, .format, .privateUse, .unassigned].contains(properties.generalCategory)
            || properties.isDefaultIgnorableCodePoint || properties.isWhitespace || scalar == "\u{2800}"
    }

    /// Variation selectors and zero-width joiners inside an emoji are not hidden text, since they affect its glyph.
    private static func isPartOfEmoji(at index: Int, in scalars: [Unicode.Scalar]) -> Bool {
        let isEmoji = { (index: Int) in
            scalars.indices.contains(index) && !scalars[index].isASCII && scalars[index].properties.isEmoji
        }
        if scalars[index] == "\u{FE0F}" { return isEmoji(index - 1) }
        let followsEmoji = isEmoji(index - 1) || (isEmoji(index - 2) && scalars[index - 1] == "\u{FE0F}")
        return scalars[index] == "\u{200D}" && followsEmoji && isEmoji(index + 1)
    }

    static func cut(_ text: String, to limit: Int) -> String {
        guard text.utf8.count > limit else { return text }
        let kept = text.unicodeScalars.prefix(limit)
        return kept.endIndex == text.endIndex ? text : String(kept) + "\n… (cut here)"
    }
}
