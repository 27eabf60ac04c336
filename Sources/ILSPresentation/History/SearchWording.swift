import ILSShared

extension SearchHit {
    /// The snippet, split at the boundaries of its highlighted matches.
    public var pieces: [(text: String, isMarked: Bool)] {
        var rest = Array(snippet.utf16)[...]
        var pieces: [(text: String, isMarked: Bool)] = []
        func take(_ count: Int, isMarked: Bool) {
            guard count > 0, !rest.isEmpty else { return }
            pieces.append((String(decoding: rest.prefix(count), as: UTF16.self), isMarked))
            rest = rest.dropFirst(count)
        }
        for mark in marks where mark.start >= 0 {
            take(mark.start - rest.startIndex, isMarked: false)
            take(mark.length, isMarked: true)
        }
        take(rest.count, isMarked: false)
        return pieces
    }

    /// After the project's name in a list.
    public var listDetails: String {
        let author = kind == .output ? "Output" : subagent != nil ? "Subagent" : role == .user ? "You" : "Claude"
        return Wording.facts(machineName, author, Wording.age(of: createdAt))
    }

    /// Leads to the session's other matches, if it has any.
    public var moreLabel: String? {
        matchCount.flatMap { $0 > 1 ? "All \(Wording.number($0)) matches in this session" : nil }
    }

    public static func summary(total: Int, isGrouped: Bool) -> String {
        guard !isGrouped else {
            return total < sessionLimit
                ? Wording.count(total, "session")
                : "The latest \(Wording.count(total, "session")). Add a word or a filter to reach older ones."
        }
        return total < limit
            ? Wording.count(total, "message") : "The best of \(Wording.number(total)) matches in recent sessions"
    }
}
