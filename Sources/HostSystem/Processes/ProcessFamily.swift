/// A process and its descendants, noted ahead of time because a killed process's children in other groups cannot be
/// traced to it. An orphan (a daemon, `command &`) is dropped from the list and keeps running, as it would in a
/// terminal. Every method blocks the calling thread.
struct ProcessFamily {
    private(set) var members: [ProcessIdentity]
    /// During a stop, orphans stay on the list: they lost their parent but did not detach on purpose.
    var isStopping = false
    private var lastLook = ContinuousClock.now

    init(members: [ProcessIdentity] = []) { self.members = members }

    /// Returns whether the members have changed.
    mutating func refresh(from leader: ProcessIdentity?) -> Bool {
        let start = ContinuousClock.now
        guard let leader else { return false }
        let found = [leader] + leader.descendants
        let current = isStopping ? members + found.filter { !members.contains($0) } : found
        guard leader.isRunning else { return false }
        defer { (lastLook, members) = (start, current) }
        return current != members
    }

    func end() { ProcessIdentity.end(members, grace: .milliseconds(500)) }

    /// Ends the children that a killed leader started since the last look, by a `NAME=VALUE` in their environment.
    func endNewest(carrying mark: String) {
        let strays = ProcessIdentity.carrying(mark, youngerThan: lastLook.duration(to: .now))
        ProcessIdentity.end(strays, grace: .milliseconds(500))
    }
}
