import ILSPresentation
import ILSShared

/// A search text, parsed into phrases that must all occur. No input is a syntax error.
struct SearchQuery: Sendable {
    /// Words that must follow each other, such as the parts of a path or of a quotation.
    private struct Phrase: Hashable {
        let words: [String]
        /// Whether the last word is matched as a prefix.
        let isOpen: Bool
    }

    private var phrases: [Phrase] = []

    /// A shorter prefix matches so many words that the search would be slow and its results useless.
    private static let shortestPrefix = 3
    private static let snippetLength = 180

    init(_ typed: String) {
        let pieces = typed.unicodeScalars.prefix(500).split(omittingEmptySubsequences: false) {
            "\"“”„".unicodeScalars.contains($0)
        }
        for (index, piece) in pieces.enumerated() {
            let isQuoted = !index.isMultiple(of: 2) && index < pieces.count - 1
            for run in isQuoted ? [piece] : piece.split(whereSeparator: \.properties.isWhitespace) {
                let words = Words.list(in: run).map(\.text)
                guard let last = words.last else { continue }
                let phrase = Phrase(words: words, isOpen: !isQuoted && last.unicodeScalars.count >= Self.shortestPrefix)
                if !phrases.contains(phrase), phrases.count < 20 { phrases.append(phrase) }
            }
        }
    }

    /// In FTS5's syntax, or nil if there is no word to look for. Words hold only letters and digits.
    var expression: String? {
        let parts = phrases.map { "\"\($0.words.joined(separator: " "))\"" + ($0.isOpen ? "*" : "") }
        return parts.isEmpty ? nil : parts.joined(separator: " ")
    }

    /// One line from the text, where it has the most of the phrases.
    func snippet(of text: String) -> (text: String, marks: [SearchHit.Mark]) {
        let scalars = Array(Wording.singleSpaced(text).unicodeScalars)
        let matches = matches(in: Words.list(in: scalars))
        let focus = Self.densest(of: matches)
        var start = max(0, min(focus - Self.snippetLength / 4, scalars.count - Self.snippetLength))
        if start > 0, let space = scalars[start..<focus].prefix(20).firstIndex(of: " ") { start = space + 1 }
        let end = min(scalars.count, start + Self.snippetLength)
        var (snippet, marks, position) = (start > 0 ? "…" : "", [SearchHit.Mark](), start)
        for place in matches.map({ $0.place.clamped(to: start..<end) })
        where !place.isEmpty && place.lowerBound >= position {
            snippet.unicodeScalars += scalars[position..<place.lowerBound]
            let before = snippet.utf16.count
            snippet.unicodeScalars += scalars[place]
            marks.append(SearchHit.Mark(start: before, length: snippet.utf16.count - before))
            position = place.upperBound
        }
        snippet.unicodeScalars += scalars[position..<end]
        return (snippet + (end < scalars.count ? "…" : ""), marks)
    }

    private typealias Match = (phrase: Int, place: Range<Int>)

    private func matches(in words: [Words.Word]) -> [Match] {
        var matches: [Match] = []
        for start in words.indices {
            for (number, phrase) in phrases.enumerated() where start + phrase.words.count <= words.count {
                let fits = phrase.words.indices.allSatisfy { index in
                    let (word, wanted) = (words[start + index].text, phrase.words[index])
                    return phrase.isOpen && index == phrase.words.count - 1
                        ? word.utf8.starts(with: wanted.utf8) : word == wanted
                }
                guard fits else { continue }
                matches.append(
                    (number, words[start].place.lowerBound..<words[start + phrase.words.count - 1].place.upperBound))
            }
        }
        return matches
    }

    /// The start of the first stretch of text that has the most distinct phrases.
    private static func densest(of matches: [Match]) -> Int {
        var best = (start: 0, count: 0)
        for index in matches.indices.prefix(500) {
            let start = matches[index].place.lowerBound
            let near = matches[index...].prefix { $0.place.lowerBound < start + snippetLength / 2 }
            if case let count = Set(near.map(\.phrase)).count, count > best.count { best = (start, count) }
        }
        return best.start
    }
}
