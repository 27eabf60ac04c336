import ClaudeCode
import HostSystem
import ILSCore
import ILSShared

/// Tracks which sessions are open in an external `claude` process.
package struct ExternalSessions: Sendable {
    /// The ids of sessions whose holder came, went or changed its status.
    package let changes: AsyncStream<Set<String>>

    private let announce: AsyncStream<Set<String>>.Continuation
    private let news: SessionNews
    private let home: ClaudeHome
    private let catalog: SessionCatalog
    private let inherited: InheritedProcesses
    private let clock: any TimeSource
    /// Serializes scans.
    private let scanning = AsyncLock()

    init(
        home: ClaudeHome, catalog: SessionCatalog, news: SessionNews, inherited: InheritedProcesses,
        clock: any TimeSource
    ) {
        self.inherited = inherited
        self.clock = clock
        self.home = home
        self.catalog = catalog
        self.news = news
        (changes, announce) = AsyncStream.makeStream()
    }

    /// Returns when its task is cancelled. It polls, since a process that is killed changes no file.
    package func run() async {
        repeat { await scan() } while (try? await clock.sleep(for: .milliseconds(500))) != nil
    }

    /// The external processes that have the session open right now.
    package func holders(of claudeID: String) async -> [SessionHolder] {
        await scan().filter { $0.claudeID == claudeID }
    }

    /// Asks the processes to exit, which lets them finish their transcript, and returns when they are gone.
    package func end(_ holders: [SessionHolder]) async throws {
        try await offload {
            let own = ProcessIdentity.current
            if let parent = holders.first(where: { $0.process.descendants.contains { $0 == own } }) {
                throw APIError(
                    .conflict,
                    "ILS was started by that Claude Code (process \(parent.process.pid)), and would end with it. Fork the session instead."
                )
            }
            ProcessIdentity.end(holders.map(\.process), grace: .seconds(5))
        }
        await waitUntil(within: .seconds(2)) {
            await scan().allSatisfy { now in !holders.contains { $0.process == now.process } }
        }
    }

    @discardableResult
    private func scan() async -> [SessionHolder] {
        await scanning.withLock {
            let holders = await offload {
                let all = home.holders()
                let ours = all.isEmpty ? [] : (ProcessIdentity.current?.descendants ?? []) + inherited.all
                // An ILS process that has just exited is no longer in `ours`, so check that each
                // process is still running.
                return all.filter { !ours.contains($0.process) && $0.process.isRunning }
            }
            for now in holders where now.isTerminal {
                let before = catalog.holder(of: now.claudeID).flatMap { $0.process == now.process ? $0 : nil }
                // A terminal may already be waiting the first time that it is seen, such as after a restart of ILS.
                guard before != now, before != nil || now.asksPermission else { continue }
                news.post(.externalSessionChanged(from: before, to: now), in: catalog.owner(of: now.claudeID))
            }
            let changed = catalog.update(
                holders: Dictionary(holders.map { ($0.claudeID, $0) }) { $0.status.isBusy ? $0 : $1 })
            if !changed.isEmpty { announce.yield(changed) }
            return holders
        }
    }
    /// Throws `sessionLive` if another `claude` has the session open.
    package func checkNotOpen(_ claudeID: String) async throws {
        guard let other = await holders(of: claudeID).first else {
            return
        }
        throw APIError(
            .sessionLive,
            "Another Claude Code (process \(other.process.pid)) has this session open. Take it over, or fork the session."
        )
    }
}
