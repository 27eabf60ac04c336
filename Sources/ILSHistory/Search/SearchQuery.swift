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

    var isEmpty: Bool { phrases.isEmpty }

    /// Whether an index without the places of words finds more than the query asks for.
    var needsOrder: Bool { phrases.contains { $0.words.count > 1 } }

    /// In FTS5's syntax. Words hold only letters and digits.
    func expression(withPrefixes: Bool, inOrder: Bool) -> String {
        phrases.map {
            "\"\($0.words.joined(separator: inOrder ? " " : "\" \""))\"" + ($0.isOpen && withPrefixes ? "*" : "")
        }
        .joined(separator: " ")
    }

    func isSatisfied(by text: String) -> Bool {
        Set(matches(in: Words.list(in: likelyLines(of: text).unicodeScalars)).map(\.phrase)).count == phrases.count
    }

    /// Of a long text, the first lines that have each phrase. Splitting it all into words is slow.
    private func likelyLines(of text: String) -> String {
        guard text.utf8.count > 1000 else { return text }
        var wanted = phrases.map { (words: $0.words.map { Array($0.utf8) }, lines: 20) }
        var kept: [String] = []
        for bytes in text.utf8.split(separator: 0x0A) where wanted.contains(where: { $0.lines > 0 }) {
            let line = String(Substring(bytes))
            let folded = SessionListing.folded(line)
            let fitting = wanted.indices.filter {
                wanted[$0].lines > 0 && wanted[$0].words.allSatisfy { folded.position(of: $0) != nil }
            }.filter { index in matches(in: Words.list(in: line.unicodeScalars)).contains { $0.phrase == index } }
            for index in fitting { wanted[index].lines -= 1 }
            if !fitting.isEmpty { kept.append(line) }
        }
        return kept.isEmpty ? String(text.prefix(1000)) : kept.joined(separator: "\n")
    }

    /// One line from the text, where it has the most of the phrases.
    func snippet(of text: String) -> (text: String, marks: [SearchHit.Mark]) {
        let scalars = Array(Wording.singleSpaced(likelyLines(of: text)).unicodeScalars)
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
                    let (word, wanted) = (words[start + index], phrase.words[index].utf8)
                    let isOpen = phrase.isOpen && index == phrase.words.count - 1
                    let fits = { (part: Substring.UTF8View) in
                        isOpen ? part.starts(with: wanted) : part.elementsEqual(wanted)
                    }
                    return fits(word.text[...].utf8)
                        || word.partStarts.contains { fits(word.text[...].utf8.dropFirst($0)) }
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
