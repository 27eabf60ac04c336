import Database
import HostSystem
import ILSShared

/// Limits how many `claude` processes live at once, and notes them on disk so that none outlives a crash for long.
final class ProcessPool: Sendable {
    private struct Slot {
        let session: ChatSession
        /// Nil while it works.
        var idleSince: ContinuousClock.Instant?
    }

    private let limit: Int
    private let database: StateDatabase
    private let slots = Locked<[String: Slot]>([:])

    init(limit: Int, database: StateDatabase) {
        self.limit = limit
        self.database = database
    }

    /// Takes a place for a session that has none. If all are taken, the process idle for longest makes room.
    func acquire(for session: ChatSession) async throws {
        while !takeFreeSlot(for: session) {
            guard let victim = takeLongestIdle() else {
                throw APIError(
                    .unavailable, "The limit of \(limit) running Claude processes is reached. Stop a session, or wait.")
            }
            await victim.endProcessIfIdle()
        }
    }

    func release(_ sessionID: String) { slots.withLock { $0[sessionID] = nil } }

    func note(_ sessionID: String, isIdle: Bool) { slots.withLock { $0[sessionID]?.idleSince = isIdle ? .now : nil } }

    func remember(_ family: [ProcessIdentity], of pid: Int32) {
        database.enqueue("REPLACE INTO child_processes VALUES (?, ?)", [Int(pid), JSONColumn(family)])
    }

    func forgetFamily(of pid: Int32) { database.enqueue("DELETE FROM child_processes WHERE pid = ?", [Int(pid)]) }

    /// Ends what an earlier run of the server left behind.
    func endLeftovers() async throws {
        let families: [[ProcessIdentity]] = try await database.query("SELECT family_json FROM child_processes") {
            try $0.json(0)
        }
        await offload { ProcessIdentity.end(Array(families.joined()), grace: .seconds(2)) }
        try await database.execute("DELETE FROM child_processes")
    }

    private func takeFreeSlot(for session: ChatSession) -> Bool {
        slots.withLock { slots in
            guard slots.count < limit else { return false }
            slots[session.id] = Slot(session: session)
            return true
        }
    }

    /// Marks it as not idle, so that the next caller picks another.
    private func takeLongestIdle() -> ChatSession? {
        slots.withLock { slots in
            let idle = slots.values.compactMap { slot in slot.idleSince.map { (session: slot.session, since: $0) } }
            guard let session = idle.min(by: { $0.since < $1.since })?.session else { return nil }
            slots[session.id]?.idleSince = nil
            return session
        }
    }
}
