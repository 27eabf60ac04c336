import ILSShared

extension GitStatus {
    public var summary: String {
        let count =
            Wording.count(total, "changed file")
            + (total > files.count ? ", of which \(Wording.number(files.count)) are shown" : "")
        return count + (branch.map { " on \($0)" } ?? "")
    }
}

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
}

extension GitDiff {
    public var lines: [DiffLine] {
        [DiffLine](patch: patch) { line in
            // In a review, the CR of a Windows line break is only noise.
            let text = line.utf8.last == 0x0D ? String(line.unicodeScalars.dropLast()) : line
            return Wording.revealed(Wording.cut(text, to: 2000))
        }
    }

    /// What to say beside the lines, or in place of them.
    public var note: String? {
        if isBinary { return "This is a binary file." }
        if isTruncated {
            return patch.isEmpty ? "This file is too large to show." : "Only the start of this change is shown."
        }
        return patch.isEmpty ? "No line has changed." : nil
    }

    /// What tapping a line adds to the next message.
    public func quote(of line: DiffLine) -> String {
        "\(path):\(line.number ?? 0)\(line.kind == .removed ? " (removed)" : "")\n> \(line.text)\n"
    }
}

extension GitCommit {
    public var confirmation: String { "Committed as \(hash.prefix(7))." }
}
