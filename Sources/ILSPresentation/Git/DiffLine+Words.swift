extension [DiffLine] {
    /// Comparing takes quadratic time, and a longer line is hardly read word by word.
    private static let wordLimit = 200

    /// Pairs each removed line with the added line that takes its place, and marks the words in which the two differ.
    func markingWords() -> [DiffLine] {
        var (lines, index) = (self, 0)
        while index < count {
            let removed = self[index...].prefix { $0.kind == .removed }.indices
            let added = self[removed.endIndex...].prefix { $0.kind == .added }.indices
            for (old, new) in zip(removed, added) {
                guard let ranges = Self.changedWords(from: self[old].text, to: self[new].text) else { continue }
                (lines[old].changedWords, lines[new].changedWords) = ranges
            }
            index = Swift.max(added.endIndex, index + 1)
        }
        return lines
    }

    /// Nil if the lines have too little in common for marks to help.
    private static func changedWords(from old: String, to new: String) -> ([Range<Int>], [Range<Int>])? {
        let (before, after) = (words(of: old), words(of: new))
        guard before.count <= wordLimit, after.count <= wordLimit else { return nil }
        let (removed, added) = DiffLine.differences(
            before.map(Array<Unicode.Scalar>.init), after.map(Array<Unicode.Scalar>.init))
        let kept = before.indices.filter { !removed.contains($0) }.flatMap { before[$0] }.count {
            !$0.properties.isWhitespace
        }
        let shorter = [old, new].map { $0.unicodeScalars.count { !$0.properties.isWhitespace } }.min() ?? 0
        return kept * 3 >= shorter && kept > 0 ? (ranges(of: removed, in: before), ranges(of: added, in: after)) : nil
    }

    /// Runs of letters and digits, and each other character by itself.
    private static func words(of text: String) -> [ArraySlice<Unicode.Scalar>] {
        let scalars = [Unicode.Scalar](text.unicodeScalars)
        let isInWord = scalars.map {
            $0.properties.isXIDContinue || $0.properties.isEmoji && !$0.isASCII || $0 == "\u{200D}"
        }
        let starts = scalars.indices.filter { $0 == 0 || !isInWord[$0] || !isInWord[$0 - 1] }
        return zip(starts, starts.dropFirst() + [scalars.count]).map { scalars[$0..<$1] }
    }

    private static func ranges(of chosen: Set<Int>, in words: [ArraySlice<Unicode.Scalar>]) -> [Range<Int>] {
        var ranges: [Range<Int>] = []
        for word in chosen.sorted().map({ words[$0].indices }) {
            // Words with one space between them read as one change.
            if let last = ranges.last, word.lowerBound - last.upperBound <= 1 {
                ranges[ranges.count - 1] = last.lowerBound..<word.upperBound
            } else {
                ranges.append(word)
            }
        }
        return ranges
    }
}
