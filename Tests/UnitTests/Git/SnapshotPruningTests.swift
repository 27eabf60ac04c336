import Foundation
import HostSystem
import ILSCore
import ILSHistory
import Testing

@testable import ILSGit

struct SnapshotPruningTests {
    @Test func theOldestTurnsGoFirstAndWhatIsLeftCanStillBeCompared() async throws {
        try await withScratchFolder { home in
            let (clock, folder) = (ManualTime(), "\(home)/app")
            let settings = ServiceSettings(version: "1", name: "test", home: home, environment: ["HOME": home])
            let core = try await CoreServices(
                in: DataFolder(creating: "\(home)/.ils"), settings: settings, log: .silent, clock: clock)
            let history = try await HistoryServices(core: core)
            let git = try await GitServices(core: core, history: history)
            try Files.makePrivateFolder(folder)
            try await history.trust.grant(folder)
            var dice = Seeded(1)
            for number in 1...5 {
                let turn = await git.recorder.begin("\(number)", in: "session", folder: folder) { true }
                try Files.put((0..<100_000).map { _ in UInt8.random(in: 0...255, using: &dice) }, at: "\(folder)/noise")
                _ = await git.recorder.end(turn, usedTools: true)
                clock.advance(by: .seconds(number == 1 ? 29 * 86400 : 86400 / 2))
            }
            var pruning = git.pruning
            let kept = { try await git.recorder.store.all(inSession: "session") }
            try await pruning.prune()
            #expect(try await kept().map(\.messageID) == ["2", "3", "4", "5"])

            (pruning.sizeLimit, pruning.grace) = (350_000, 0)
            try await pruning.prune()
            #expect(try await kept().map(\.messageID) == ["4", "5"])
            let (turn, snapshots) = (try #require(await kept().first), git.recorder.snapshots)
            let comparison = try await snapshots.compare(#require(turn.before), snapshots.take(of: folder).snapshot)
            #expect(try await comparison.size(of: comparison.file(at: "noise")) == 100_000)

            // A store that was damaged heals, at the cost of one snapshot.
            try Files.put([1], at: "\(folder)/noise")
            let checkout = try #require(
                Files.names(below: comparison.store.checkoutsFolder).first { $0.contains("/index-") })
            try Files.put([0], at: "\(comparison.store.checkoutsFolder)/\(checkout)")
            await #expect(throws: SnapshotRefusal.self) { try await snapshots.take(of: folder) }
            #expect(try await snapshots.take(of: folder).snapshot.tree != comparison.new.snapshot.tree)
            await history.indexer.close()
            await core.database.close()
        }
    }
}
