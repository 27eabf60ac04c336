import ILSShared

/// As much of a list as has been loaded. The server's list shifts between requests, so pages are joined by id.
struct LoadedSessions: Codable, Sendable {
    /// In the server's order.
    private(set) var newestFirst: [Session] = []
    /// The pinned sessions, which are listed first regardless of age.
    var pinned: [Session] = []

    var pinnedFirst: [Session] {
        let onTop = Set(pinned.map(\.id))
        return onTop.isEmpty ? newestFirst : pinned + newestFirst.filter { !onTop.contains($0.id) }
    }

    /// For the cache.
    func first(_ count: Int) -> LoadedSessions {
        LoadedSessions(newestFirst: Array(newestFirst.prefix(count)), pinned: pinned)
    }

    /// Replaces the top of the list. The rows below stay if they are contiguous with it, which keeps the scroll
    /// position.
    mutating func load(top: [Session], keepingRest: Bool) {
        let join = newestFirst.firstIndex { $0.id == top.last?.id && $0.lastActiveAt == top.last?.lastActiveAt }
        let rest = keepingRest ? join.map { Array(newestFirst[$0...]) } ?? [] : []
        newestFirst = []
        append(top + rest)
    }

    /// Returns how many were new.
    @discardableResult
    mutating func append(_ sessions: [Session]) -> Int {
        var known = Set(newestFirst.map(\.id))
        let new = sessions.filter { known.insert($0.id).inserted }
        newestFirst += new
        return new.count
    }

    /// Nil removes the session.
    mutating func replace(_ id: String, with session: Session?) {
        if let index = newestFirst.firstIndex(where: { $0.id == id }) {
            newestFirst.replaceSubrange(index...index, with: session.map { [$0] } ?? [])
        }
        pinned = pinned.compactMap { $0.id == id ? session : $0 }.filter(\.pinned)
    }
}
