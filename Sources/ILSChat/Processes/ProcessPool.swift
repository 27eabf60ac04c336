import HostSystem
import ILSCore
import ILSShared

/// Limits how many `claude` processes run at once. Any task may call it.
final class ProcessPool: Sendable {
    /// Ends a session's process if it is still idle, and otherwise notes that it is working.
    typealias Evict = @Sendable () async -> Void

    private struct Slot {
        enum Use: Equatable {
            /// Its process is being started or ended.
            case changing
            case working
            case idle(since: Duration)
        }

        let evict: Evict
        var use = Use.changing
    }

    private let limit: Int
    private let clock: any TimeSource
    private let slots = Locked<[String: Slot]>([:])

    init(limit: Int, clock: any TimeSource) {
        self.limit = limit
        self.clock = clock
    }

    /// Takes a slot for a session that has none. If all are taken, the process that has been idle longest is evicted.
    /// Throws if all are working.
    func acquire(for sessionID: String, evict: @escaping Evict) async throws {
        while !takeFreeSlot(for: sessionID, evict: evict) {
            await waitUntil(within: .seconds(5)) { !isAboutToChange }
            if let evictOther = takeLongestIdle() {
                await evictOther()
            } else if slots.withLock({ $0.count >= limit }) {
                throw APIError(
                    .unavailable, "The limit of \(limit) running Claude processes is reached. Stop a session, or wait.")
            }
        }
    }

    /// Gives a slot to a process that already runs, whatever the limit.
    func admit(_ sessionID: String, evict: @escaping Evict) {
        slots.withLock { $0[sessionID] = Slot(evict: evict, use: .working) }
    }

    func release(_ sessionID: String) { slots.withLock { $0[sessionID] = nil } }

    func note(_ sessionID: String, isIdle: Bool) {
        slots.withLock { $0[sessionID]?.use = isIdle ? .idle(since: clock.uptime) : .working }
    }

    private func takeFreeSlot(for sessionID: String, evict: @escaping Evict) -> Bool {
        slots.withLock { slots in
            guard slots.count < limit else { return false }
            slots[sessionID] = Slot(evict: evict)
            return true
        }
    }

    /// Whether no slot is free or idle now, but one may be in a moment.
    private var isAboutToChange: Bool {
        slots.withLock { slots in
            let uses = slots.values.map(\.use)
            return uses.count >= limit && uses.contains(.changing)
                && uses.allSatisfy { [.changing, .working].contains($0) }
        }
    }

    private func takeLongestIdle() -> Evict? {
        slots.withLock { slots in
            let idle = slots.compactMap { id, slot in
                if case .idle(let since) = slot.use { (id: id, since: since) } else { nil }
            }
            guard slots.count >= limit, let id = idle.min(by: { $0.since < $1.since })?.id else { return nil }
            slots[id]?.use = .changing
            return slots[id]?.evict
        }
    }
}
