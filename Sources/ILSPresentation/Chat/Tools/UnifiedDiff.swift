/// Writes the difference between two texts as git does.
package enum UnifiedDiff {
    private static let contextLines = 3

    private struct Line {
        let sign: Character
        let bytes: ArraySlice<UInt8>
        /// How many lines of the old and of the new text come before it.
        let old: Int
        let new: Int
    }

    /// The hunks, without a header. Empty if the texts are the same.
    package static func hunks(from old: String, to new: String) -> String {
        let lines = compare(Self.lines(of: Array(old.utf8)), Self.lines(of: Array(new.utf8)))
        var ranges: [Range<Int>] = []
        for index in lines.indices where lines[index].sign != " " {
            let near = (index - contextLines..<index + contextLines + 1).clamped(to: lines.indices)
            if let last = ranges.last, near.lowerBound <= last.upperBound {
                ranges[ranges.count - 1] = last.lowerBound..<near.upperBound
            } else {
                ranges.append(near)
            }
        }
        return ranges.map { hunk(lines[$0]) }.joined()
    }

    /// Works on bytes, since `String` treats Unicode-equivalent text as equal. Each line keeps its line break.
    package static func lines(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
        let starts = [0] + bytes.indices.filter { bytes[$0] == 0x0A }.map { $0 + 1 }
        return zip(starts, starts.dropFirst() + [bytes.count]).map { bytes[$0..<$1] }.filter { !$0.isEmpty }
    }

    private static func compare(_ old: [ArraySlice<UInt8>], _ new: [ArraySlice<UInt8>]) -> [Line] {
        let (removed, added) = DiffLine.differences(old, new)
        var (lines, left, right) = ([Line](), 0, 0)
        while left < old.count || right < new.count {
            let sign: Character = removed.contains(left) ? "-" : added.contains(right) ? "+" : " "
            lines.append(Line(sign: sign, bytes: sign == "-" ? old[left] : new[right], old: left, new: right))
            if sign != "+" { left += 1 }
            if sign != "-" { right += 1 }
        }
        return lines
    }

    private static func hunk(_ lines: ArraySlice<Line>) -> String {
        guard let first = lines.first else { return "" }
        let (oldCount, newCount) = (lines.count { $0.sign != "+" }, lines.count { $0.sign != "-" })
        let heading =
            "@@ -\(first.old + min(oldCount, 1)),\(oldCount) +\(first.new + min(newCount, 1)),\(newCount) @@\n"
        return heading
            + lines.map { line in
                let ending = line.bytes.last == 0x0A ? "" : "\n\\ No newline at end of file\n"
                return "\(line.sign)\(String(decoding: line.bytes, as: UTF8.self))\(ending)"
            }.joined()
    }
}
