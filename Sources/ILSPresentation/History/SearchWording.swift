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
        "\(subagent != nil ? "Subagent" : role == .user ? "You" : "Claude") · \(Wording.age(of: createdAt))"
    }

    public static func summary(total: Int) -> String {
        total < limit
            ? Wording.count(total, "message") : "The best of \(Wording.number(total)) matches in recent sessions"
    }
}
