import ClaudeCode
import HostSystem
import ILSShared

/// Knows which sessions are open in a `claude` that is not ours.
struct Desk: Sendable {
    /// The ids of sessions whose holder came, went or changed its status.
    let changes: AsyncStream<Set<String>>

    private let announce: AsyncStream<Set<String>>.Continuation
    private let news: SessionNews
    private let home: ClaudeHome
    private let catalog: SessionCatalog
    /// Keeps an older look from being applied after a newer one.
    private let looking = AsyncLock()

    init(home: ClaudeHome, catalog: SessionCatalog, news: SessionNews) {
        self.home = home
        self.catalog = catalog
        self.news = news
        (changes, announce) = AsyncStream.makeStream()
    }

    /// Returns when its task is cancelled. It polls, since a process that is killed changes no file.
    func run() async {
        repeat { await look() } while (try? await Task.sleep(for: .milliseconds(500))) != nil
    }

    /// As things stand at this moment.
    func holders(of claudeID: String) async -> [SessionHolder] { await look().filter { $0.claudeID == claudeID } }

    /// Asks the processes to exit, which lets them finish their transcript, and returns when they are gone.
    func end(_ holders: [SessionHolder]) async throws {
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
            await look().allSatisfy { now in !holders.contains { $0.process == now.process } }
        }
    }

    @discardableResult
    private func look() async -> [SessionHolder] {
        await looking.withLock {
            let holders = await offload {
                let all = home.holders()
                let ours = all.isEmpty ? [] : ProcessIdentity.current?.descendants ?? []
                // One of ours that has just exited is in neither list any more.
                return all.filter { !ours.contains($0.process) && $0.process.isRunning }
            }
            for now in holders where now.isTerminal {
                let before = catalog.holder(of: now.claudeID).flatMap { $0.process == now.process ? $0 : nil }
                // A terminal may already be waiting the first time that it is seen, such as after a restart of ILS.
                guard before != now, before != nil || now.asksPermission else { continue }
                news.post(.terminalChanged(from: before, to: now), in: catalog.owner(of: now.claudeID))
            }
            let changed = catalog.update(
                holders: Dictionary(holders.map { ($0.claudeID, $0) }) { $0.status.isBusy ? $0 : $1 })
            if !changed.isEmpty { announce.yield(changed) }
            return holders
        }
    }
}
