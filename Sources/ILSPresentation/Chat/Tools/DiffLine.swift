/// One line of a difference between two texts.
public struct DiffLine: Hashable, Identifiable, Sendable {
    public enum Kind: String, Sendable { case heading, added, removed, unchanged }

    /// Its position in the list.
    public let id: Int
    public let kind: Kind
    public let text: String
    /// The line number in the new file, or in the old file for a removed line. Nil if unknown.
    public var number: Int?
    /// The words that differ from the line that it replaces or is replaced by, as ranges of Unicode scalars.
    public var changedWords: [Range<Int>] = []
    /// In a patch, the number of the next line of the old and of the new file. One of them may be this line.
    var oldPosition = 0
    var newPosition = 0

    /// A sign, so that added and removed lines differ by more than colour.
    public var sign: String { kind == .added ? "+" : kind == .removed ? "−" : "" }

    /// Comparing takes quadratic time, so a longer stretch of differences is shown as replaced.
    private static let comparisonLimit = 2000

    /// The indices of the lines that occur only in `old` or only in `new`.
    package static func differences<Line: Equatable>(_ old: [Line], _ new: [Line]) -> (
        removed: Set<Int>, added: Set<Int>
    ) {
        let head = zip(old, new).prefix { $0 == $1 }.count
        let tail = zip(old[head...].reversed(), new[head...].reversed()).prefix { $0 == $1 }.count
        let (was, now) = (old[head...].dropLast(tail), new[head...].dropLast(tail))
        guard was.count + now.count <= comparisonLimit else { return (Set(was.indices), Set(now.indices)) }
        var (removed, added) = (Set<Int>(), Set<Int>())
        for change in now.difference(from: was) {
            switch change {
            case .remove(let offset, _, _): removed.insert(head + offset)
            case .insert(let offset, _, _): added.insert(head + offset)
            }
        }
        return (removed, added)
    }
}

extension [DiffLine] {
    /// Such as "+3 −1".
    public var summary: String {
        DiffLine.summary(added: count { $0.kind == .added }, removed: count { $0.kind == .removed })
    }

    /// The hunks of a unified diff, with line numbers. `show` makes the text of each line fit to be shown.
    init(patch: String, show: (String) -> String) {
        self = []
        var (old, new) = (0, 0)
        for line in Wording.lines(of: patch) {
            let text = show(String(line.unicodeScalars.dropFirst()))
            switch line.unicodeScalars.first {
            case "@":
                let start = line.prefixMatch(of: /@@ -(\d{1,9})(,0)?\S* \+(\d{1,9})(,0)?\S* @@ ?(.*)/)
                // An empty range is named by the line before it.
                old = (start.flatMap { Int($0.1) } ?? 0) + (start?.2 == nil ? 0 : 1)
                new = (start.flatMap { Int($0.3) } ?? 0) + (start?.4 == nil ? 0 : 1)
                if !isEmpty || Swift.max(old, new) > 1 { add(.heading, "… " + (start?.5 ?? "")) }
            case "\\": add(.heading, "No line break at the end")
            case "-":
                add(.removed, text, number: old)
                (self[count - 1].oldPosition, self[count - 1].newPosition) = (old, new)
                old += 1
            case let sign:
                add(sign == "+" ? .added : .unchanged, text, number: new)
                (self[count - 1].oldPosition, self[count - 1].newPosition) = (old, new)
                (old, new) = (sign == "+" ? old : old + 1, new + 1)
            }
        }
    }

    /// Every line of both texts.
    mutating func add(from old: String, to new: String) {
        let (old, new) = (Wording.lines(of: old), Wording.lines(of: new))
        let (removed, added) = DiffLine.differences(old, new)
        var (left, right) = (0, 0)
        while left < old.count || right < new.count {
            if removed.contains(left) {
                add(.removed, old[left])
                left += 1
            } else {
                add(added.contains(right) ? .added : .unchanged, new[right])
                (left, right) = (added.contains(right) ? left : left + 1, right + 1)
            }
        }
    }

    mutating func add(_ kind: DiffLine.Kind, _ text: String, number: Int? = nil) {
        append(DiffLine(id: count, kind: kind, text: text, number: number))
    }
}

extension DiffLine {
    static func summary(added: Int, removed: Int) -> String {
        [added > 0 || removed == 0 ? "+\(added)" : nil, removed > 0 ? "−\(removed)" : nil].compactMap { $0 }.joined(
            separator: " ")
    }
}
