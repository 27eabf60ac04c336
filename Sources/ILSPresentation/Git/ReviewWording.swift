import ILSShared

public enum ReviewPhrase {
    public static let title = "Changes"
    public static let hint = "Tap a line to comment on it, and a second one for a range."
    public static let undoTurn = "Undo this turn…"
    public static let undoFile = "Undo file…"
    public static let undoHunk = "Undo hunk…"
    public static let viewed = "Viewed"
    public static let moreContext = "Show more lines"
    public static let comment = "Comment"
    public static let addComment = "Add comment"
    public static let sendComments = "Send to Claude"
    public static let suggestMessage = "Suggest"
    public static let pastRewinds = "Recent undos"
    public static let restore = "Take back…"
}

extension ChangeScope {
    public var label: String {
        switch self {
        case .turn: "Turn"
        case .seen: "Since I looked"
        case .start: "Session"
        case .commit: "Uncommitted"
        default: "Branch"
        }
    }
}

extension SessionChanges {
    public var summary: String {
        let counts = insertions + deletions > 0 ? ", " + DiffLine.summary(added: insertions, removed: deletions) : ""
        let place = since == .base ? base.map { " since it left \($0)" } : branch.map { " on \($0)" }
        let shown = total > files.count ? ", of which \(Wording.number(files.count)) are shown" : ""
        // Git counts no lines for a file that it does not track.
        let isCounted = !files.contains { $0.status == .untracked }
        return Wording.count(total, "changed file") + (place ?? "") + (isCounted ? counts : "") + shown
    }

    public var emptyNote: EmptyNote {
        let advice =
            switch since {
            case .turn:
                notes.isEmpty
                    ? (messageId == nil ? "No turn has changed a file yet." : "This turn changed no file.")
                    : "There is nothing to compare."
            case .seen: "Nothing has changed since you last looked."
            case .start: "Nothing has changed since this session’s first snapshot."
            case .commit: "There are no uncommitted changes."
            default: "This branch has the same files as \(base ?? "its base")."
            }
        return EmptyNote(title: "No changes", advice: advice)
    }
}

extension TurnChanges {
    /// Such as "4 files, +120 −8". Nil if it has only a note.
    public var summary: String? {
        guard files > 0 else { return nil }
        return Wording.count(files, "file")
            + (insertions + deletions > 0 ? ", " + DiffLine.summary(added: insertions, removed: deletions) : "")
    }
}

extension ReviewComment {
    /// A comment on some lines of one file's diff. Nil if none of them has a number.
    public init?(id: String, on lines: [DiffLine], of path: String, text: String) {
        let code = lines.filter { $0.number != nil }
        let present = code.filter { $0.kind != .removed }
        let numbers = (present.isEmpty ? code : present).compactMap(\.number)
        guard let first = numbers.first, let last = numbers.last else { return nil }
        let quote = code.map { ($0.kind == .added ? "+" : $0.kind == .removed ? "-" : " ") + $0.text }.joined(
            separator: "\n")
        self.init(id: id, path: path, line: first, quote: String(quote.unicodeScalars.prefix(2000)), text: text)
        (endLine, isRemoved) = (last == first ? nil : last, present.isEmpty ? true : nil)
    }

    /// Such as "src/app.js:12-14".
    public var place: String {
        "\(path):\(line)\(endLine.map { "-\($0)" } ?? "")\(isRemoved == true ? " (removed)" : "")"
    }

    /// Whether it is shown under this line of its file. Another comparison may have other text at that number.
    public func belongs(under shown: DiffLine) -> Bool {
        shown.number == endLine ?? line && (shown.kind == .removed) == (isRemoved == true)
            && (quote.contains(shown.text) || shown.text.isEmpty || quote.unicodeScalars.count >= 2000)
    }
}

extension [ReviewComment] {
    public var summary: String { Wording.count(count, "comment") }
}

extension Session {
    /// The name under which an app keeps a commit message. Sessions in the same checkout share one.
    public var checkoutKey: String { (machineId ?? "") + (isInWorktree == true ? id : projectId ?? id) }
}
