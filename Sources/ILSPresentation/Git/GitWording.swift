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
        var (lines, old, new) = ([DiffLine](), 0, 0)
        for line in Wording.lines(of: patch) {
            let text = Wording.revealed(Wording.cut(String(line.unicodeScalars.dropFirst()), to: 2000))
            switch line.unicodeScalars.first {
            case "@":
                let start = line.prefixMatch(of: /@@ -(\d+)\S* \+(\d+)\S* @@ ?(.*)/)
                (old, new) = (start.flatMap { Int($0.1) } ?? 0, start.flatMap { Int($0.2) } ?? 0)
                if !lines.isEmpty || max(old, new) > 1 { lines.add(.heading, "… " + (start?.3 ?? "")) }
            case "\\": lines.add(.heading, "No line break at the end")
            case "-":
                lines.add(.removed, text, number: old)
                old += 1
            case let sign:
                lines.add(sign == "+" ? .added : .unchanged, text, number: new)
                (old, new) = (sign == "+" ? old : old + 1, new + 1)
            }
        }
        return lines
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
