import ILSShared

extension GitFile {
    public var badge: (label: String, tone: Tone) {
        switch status {
        case .untracked where mayHoldSecrets == true: ("New, secret", .warning)
        case .added, .untracked: ("New", .active)
        case .deleted: ("Deleted", .error)
        case .conflicted: ("Conflict", .error)
        case .renamed: ("Renamed", .neutral)
        default: ("Changed", .warning)
        }
    }

    public var title: String { Wording.revealed(oldPath.map { "\($0) → \(path)" } ?? path) }
    public var counts: String? { insertions.map { DiffLine.summary(added: $0, removed: deletions ?? 0) } }

    /// What a highlighter is told: the extension, or the name of a file such as `Makefile`.
    public var language: String { Folder(path: path).name.split(separator: ".").last.map(String.init) ?? "" }

    /// The versions to show of a picture. Empty for any other file.
    public var pictureSides: [PictureSide] {
        guard ["png", "jpg", "jpeg", "gif", "webp"].contains(language.lowercased()) else { return [] }
        return [.added, .untracked].contains(status) ? [.after] : status == .deleted ? [.before] : [.before, .after]
    }
}

public enum PictureSide: String, Identifiable, Sendable {
    case before = "Before"
    case after = "After"

    public var id: Self { self }
}

extension GitDiff {
    public var lines: [DiffLine] {
        [DiffLine](patch: patch) { line in
            // In a review, the CR of a Windows line break is only noise.
            let text = line.utf8.last == 0x0D ? String(line.unicodeScalars.dropLast()) : line
            return Wording.revealed(Wording.cut(text, to: 2000))
        }.markingWords()
    }

    /// What to say beside the lines, or in place of them.
    public var note: String? {
        let mode = oldMode.map { "Its permissions changed from \($0) to \(newMode ?? "")." }
        let content: String? =
            if isBinary {
                "This is a binary file."
            } else if isTruncated {
                patch.isEmpty ? "This file is too large to show." : "Only the start of this change is shown."
            } else {
                patch.isEmpty && mode == nil ? "No line has changed." : nil
            }
        return content == nil && mode == nil ? nil : [content, mode].compactMap(\.self).joined(separator: " ")
    }

    /// The hunks that get a button of their own. Undoing the only hunk of a file is the same as undoing the file.
    public func hunksToUndo(in file: GitFile) -> [DiffHunk] {
        let all = hunks
        return file.status == .renamed || (file.status == .modified && all.count > 1) ? all : []
    }

    /// The context to ask for next, or nil if this diff has all of the file.
    public func widerContext(than context: Int?) -> Int? {
        let (present, lines) = (context ?? 3, [DiffLine](patch: patch) { _ in "" })
        let ending = lines.reversed().prefix { $0.kind == .unchanged }.count
        let hasGap = lines.contains { $0.kind == .heading && $0.text.hasPrefix("…") }
        return !isTruncated && present < 3000 && (hasGap || ending == present) ? present * 10 : nil
    }
}

extension GitCommit {
    public var confirmation: String { "Committed as \(hash.prefix(7))." }
}
