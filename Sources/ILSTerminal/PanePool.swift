import HostSystem
import ILSCore
import ILSShared

/// Keeps one control client for each terminal that is in use, and for a little while after.
///
/// It owns the clients, with their use counts and idle timers. `attaching` serializes attaching and `close()`, so a
/// terminal is never attached twice at once. The `work` of `using` runs outside the actor, and several callers can use
/// one pane concurrently.
package actor PanePool {
    private struct Entry {
        let pane: Pane
        var users = 0
        var expiry: Task<Void, any Error>?
    }

    private static let idleTime = Duration.seconds(20)

    private let tmux: TmuxServer
    private let attaching = AsyncLock()
    private var entries: [String: Entry] = [:]
    private var isClosed = false

    init(tmux: TmuxServer) { self.tmux = tmux }

    package nonisolated func using<Value>(_ id: String, _ work: (Pane) async throws -> Value) async throws -> Value {
        let id = try Identifier.parse(id, as: "terminal id")
        let pane = try await acquire(id)
        defer { Task { await release(id, pane) } }
        return try await work(pane)
    }

    package func close() async {
        isClosed = true
        await attaching.withLock {
            for id in entries.keys { await detach(id) }
        }
    }

    private func acquire(_ id: String) async throws -> Pane {
        if let pane = reuse(id) { return pane }
        return try await attaching.withLock {
            if let pane = reuse(id) { return pane }
            guard !isClosed else { throw APIError.shuttingDown }
            guard let info = try await tmux.terminals().first(where: { $0.id == id }) else { throw APIError.noTerminal }
            let pane = Pane(id, isRemote: info.sshSessionId != nil, client: try await tmux.attach(to: id))
            entries[id] = Entry(pane: pane, users: 1)
            // Subscribe to the pane's state, in case the `pane-died` hook misses a program's exit.
            _ = try? await pane.client.run(["refresh-client -B 'dead:%*:#{pane_dead}'"])
            return pane
        }
    }

    private func reuse(_ id: String) -> Pane? {
        entries[id]?.expiry?.cancel()
        guard entries[id]?.pane.client.hasExited == false else { return nil }
        entries[id]?.users += 1
        return entries[id]?.pane
    }

    private func release(_ id: String, _ pane: Pane) {
        guard entries[id]?.pane.client === pane.client else { return }
        entries[id]?.users -= 1
        guard entries[id]?.users == 0 else { return }
        entries[id]?.expiry = Task {
            try await Task.sleep(for: Self.idleTime)
            if !Task.isCancelled { await detach(id) }
        }
    }

    private func detach(_ id: String) async {
        let entry = entries.removeValue(forKey: id)
        entry?.expiry?.cancel()
        await entry?.pane.client.close()
    }
}
