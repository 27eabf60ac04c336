import ClaudeCode
import HostSystem
import ILSHistory
import ILSPresentation
import ILSShared

/// Lists the machine's processes, with the session that each belongs to.
///
/// It owns the last snapshot and the list made from it. `sampling` serializes scans across their awaits, so concurrent
/// callers wait and then share the list, which is reused for 1.5 s.
package actor ProcessMonitor {
    private struct Snapshot {
        let takenAt = ContinuousClock.now
        let processes = Dictionary(ProcessReading.all().map { ($0.pid, $0) }) { first, _ in first }

        var age: Duration { takenAt.duration(to: .now) }
    }

    private let claudeHome: ClaudeHome
    private let catalog: SessionCatalog
    private let sampling = AsyncLock()
    private var last: (snapshot: Snapshot, list: [HostProcess])?

    init(claudeHome: ClaudeHome, catalog: SessionCatalog) { (self.claudeHome, self.catalog) = (claudeHome, catalog) }

    /// With `claudeOnly`, each `claude` and what it has started.
    package func list(by order: HostProcess.Order, claudeOnly: Bool, window: Window) async throws -> Page<HostProcess> {
        let chosen = try await current().filter { !claudeOnly || $0.isClaude || $0.sessionId != nil }
        let sorted = chosen.sorted { one, other in
            switch order {
            case .cpu: (other.cpu, other.memory, one.pid) < (one.cpu, one.memory, other.pid)
            case .memory: (other.memory, one.pid) < (one.memory, other.pid)
            case .name: (one.name.lowercased(), one.pid) < (other.name.lowercased(), other.pid)
            case .pid: one.pid < other.pid
            }
        }
        return Page(of: sorted, in: window)
    }

    private func current() async throws -> [HostProcess] {
        try await sampling.withLock {
            if let last, last.snapshot.age < .milliseconds(1500) { return last.list }
            let before = if let last, last.snapshot.age < .seconds(10) { last.snapshot } else { try await first() }
            let (now, holders) = await offload { [claudeHome] in (Snapshot(), claudeHome.holders()) }
            let list = list(from: before, to: now, holders: holders)
            last = (now, list)
            return list
        }
    }

    /// Takes a baseline, since CPU usage is the difference between two scans.
    private func first() async throws -> Snapshot {
        let snapshot = await offload { Snapshot() }
        try await Task.sleep(for: .milliseconds(250))
        return snapshot
    }

    private func list(from before: Snapshot, to now: Snapshot, holders: [SessionHolder]) -> [HostProcess] {
        let seconds = before.takenAt.duration(to: now.takenAt) / .seconds(1)
        var sessions: [Int32: Session] = [:]
        for holder in holders { sessions[holder.process.pid] = catalog.session(catalog.owner(of: holder.claudeID)) }
        return now.processes.values.map { reading in
            let spent = max(0, reading.cpuSeconds - (before.processes[reading.pid]?.cpuSeconds ?? 0))
            var process = HostProcess(
                pid: Int(reading.pid), name: reading.name, cpu: (spent / seconds * 1000).rounded() / 10,
                memory: reading.residentBytes)
            // The installer names the program after its version, so the name alone does not tell.
            process.isClaude = reading.name == "claude" || holders.contains { $0.process.pid == reading.pid }
            // Bounded, since process ids that were reused during the scan could form a cycle.
            let line = sequence(first: reading.pid) { now.processes[$0]?.parent }.prefix(64)
            let session = line.lazy.compactMap { sessions[$0] }.first
            (process.sessionId, process.sessionTitle) = (session?.id, session?.title)
            return process
        }
    }
}
