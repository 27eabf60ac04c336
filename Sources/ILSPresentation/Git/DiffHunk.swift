import ILSShared

/// Changed lines that are near each other, and that can be undone together. The context of a diff does not affect them.
public struct DiffHunk: Equatable, Identifiable, Sendable {
    /// The line numbers in the old and the new file, from its first changed line to its last.
    package var old: Range<Int>
    package var new: Range<Int>
    package var insertions = 0
    package var deletions = 0
    /// The `DiffLine.id` of its first line.
    public let firstLine: Int

    public var id: String { "\(old.lowerBound),\(old.count),\(new.lowerBound),\(new.count)" }
}

extension GitDiff {
    /// Changes with more unchanged lines than this between them are separate hunks, as they are in git.
    private static let largestGap = 6

    /// The last hunk of a diff that is cut short is left out, since it may go on.
    public var hunks: [DiffHunk] {
        var hunks: [DiffHunk] = []
        for line in [DiffLine](patch: patch, show: { _ in "" }) where [.added, .removed].contains(line.kind) {
            let (old, new) = (line.oldPosition, line.newPosition)
            if hunks.last.map({ new - $0.new.upperBound > Self.largestGap }) ?? true {
                hunks.append(DiffHunk(old: old..<old, new: new..<new, firstLine: line.id))
            }
            var hunk = hunks.removeLast()
            let isAdded = line.kind == .added
            hunk.old = hunk.old.lowerBound..<max(hunk.old.lowerBound, isAdded ? old : old + 1)
            hunk.new = hunk.new.lowerBound..<max(hunk.new.lowerBound, isAdded ? new + 1 : new)
            if isAdded { hunk.insertions += 1 } else { hunk.deletions += 1 }
            hunks.append(hunk)
        }
        return isTruncated ? hunks.dropLast() : hunks
    }
}
