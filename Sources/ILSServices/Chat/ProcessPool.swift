import Database
import HostSystem
import ILSShared

/// Limits how many `claude` processes live at once, and notes them on disk so that none outlives a crash for long.
final class ProcessPool: Sendable {
    private struct Slot {
        enum Use: Equatable {
            /// Its process is being started or ended.
            case changing
            case working
            case idle(since: ContinuousClock.Instant)
        }

        let session: ChatSession
        var use = Use.changing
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
            await waitUntil(within: .seconds(5)) { !isAboutToChange }
            if let victim = takeLongestIdle() {
                await victim.endProcessIfIdle()
            } else if slots.withLock({ $0.count >= limit }) {
                throw APIError(
                    .unavailable, "The limit of \(limit) running Claude processes is reached. Stop a session, or wait.")
            }
        }
    }

    func release(_ sessionID: String) { slots.withLock { $0[sessionID] = nil } }

    func note(_ sessionID: String, isIdle: Bool) {
        slots.withLock { $0[sessionID]?.use = isIdle ? .idle(since: .now) : .working }
    }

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

    /// Whether no place can be had now, but one may be in a moment.
    private var isAboutToChange: Bool {
        slots.withLock { slots in
            let uses = slots.values.map(\.use)
            return uses.count >= limit && uses.contains(.changing)
                && uses.allSatisfy { [.changing, .working].contains($0) }
        }
    }

    private func takeLongestIdle() -> ChatSession? {
        slots.withLock { slots in
            let idle = slots.values.compactMap { slot in
                if case .idle(let since) = slot.use { (session: slot.session, since: since) } else { nil }
            }
            guard slots.count >= limit, let session = idle.min(by: { $0.since < $1.since })?.session else { return nil }
            slots[session.id]?.use = .changing
            return session
        }
    }
}
