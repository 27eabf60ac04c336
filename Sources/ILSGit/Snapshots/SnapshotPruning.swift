import Foundation
import HostSystem
import ILSCore

/// Removes old snapshots, and the oldest ones while all stores together are too large.
struct SnapshotPruning: Sendable {
    let snapshots: Snapshots
    let turns: TurnStore
    let reviews: ReviewStore
    let clock: any TimeSource
    let log: Log
    var sizeLimit = SnapshotLimits.totalBytes
    /// What is younger than this is never removed, since a turn or an open review may be using it.
    var grace: TimeInterval = 3600

    /// Unpacked objects take a disk block each, so a store with more than this many is packed.
    private static let looseLimit = 5000

    /// Returns when its task is cancelled.
    func run() async {
        var pause = Duration.seconds(120)
        while (try? await clock.sleep(for: pause)) != nil {
            do { try await prune() } catch { if !Task.isCancelled { log.error("snapshots.prune", error) } }
            pause = .seconds(3600)
        }
    }

    func prune() async throws {
        await offload { Files.removeAll(in: snapshots.data.rewoundFiles, olderThan: SnapshotLimits.age) }
        let expired = try await turns.forgetSnapshots(before: clock.now - SnapshotLimits.age)
        var sizes: [String: Int] = [:]
        for name in await offload({ (try? Files.names(in: snapshots.data.snapshots)) ?? [] }) {
            sizes[name] = try await tidy(snapshots.store(named: name), hasLostTurns: expired.contains(name))
        }
        var spared = 0
        while sizes.values.reduce(spared, +) > sizeLimit, let (name, size) = sizes.max(by: { $0.value < $1.value }) {
            let store = try await snapshots.store(named: name)
            let isInUse = await isTakingSnapshot(store)
            let starts = try await turns.all(inStore: name).map(\.startedAt).filter { $0 < clock.now - grace }
            if !starts.isEmpty, !isInUse {
                try await turns.forgetSnapshots(before: starts[(starts.count - 1) / 2] + 0.001, inStore: name)
                sizes[name] = try await tidy(store, hasLostTurns: true)
            } else {
                sizes[name] = nil
                if !isInUse, await lastSnapshots(in: store, within: grace).isEmpty {
                    await remove(store)
                } else {
                    spared += size
                }
            }
        }
    }

    /// Returns the store's size in bytes.
    private func tidy(_ store: SnapshotStore, hasLostTurns: Bool) async throws -> Int {
        guard await !isTakingSnapshot(store) else { return try await count(store).bytes }
        let latest = await lastSnapshots(in: store, within: SnapshotLimits.age, removingOthers: true)
        let ofTurns = try await turns.all(inStore: store.name).flatMap { [$0.before, $0.after] }.compactMap(\.self)
        if latest.isEmpty, ofTurns.isEmpty, await offload({ Files.info(store.path)?.age ?? 0 > grace }) {
            await remove(store)
            return 0
        }
        let before = try await count(store)
        guard hasLostTurns || before.loose > Self.looseLimit else { return before.bytes }
        let kept = Set(
            (latest + ofTurns + (try await reviews.seenSnapshots())).filter { $0.store == store.name }.map(\.commit))
        let present = try await store.git(
            ["cat-file", "--batch-check=%(objectname)"], input: kept.joined(separator: "\n"))
        let refs = present.split(separator: "\n").filter { kept.contains(String($0)) }.sorted()
        try await offload {
            try Files.replace("\(store.path)/packed-refs", with: refs.flatMap { "\($0) refs/kept/\($0)\n".utf8 })
        }
        try await store.git(["gc", "--quiet", "--prune=\(Int(grace)).seconds.ago"])
        return try await count(store).bytes
    }

    /// The latest snapshot of each checkout that has had one in this time. Its private index refers to those objects.
    private func lastSnapshots(in store: SnapshotStore, within time: TimeInterval, removingOthers: Bool = false) async
        -> [Snapshot]
    {
        await offload {
            ((try? Files.names(in: store.checkoutsFolder)) ?? []).compactMap { name in
                let folder = "\(store.checkoutsFolder)/\(name)"
                let progress = SnapshotRun.Progress.load(from: folder)
                let age = (Files.info("\(folder)/progress.json") ?? Files.info(folder))?.age ?? 0
                if age < time, Files.isFolder(progress?.details.folder ?? "/") { return progress?.snapshot }
                if removingOthers { Files.discard(folder) }
                return nil
            }
        }
    }

    /// Which objects that snapshot needs is not known until it is complete.
    private func isTakingSnapshot(_ store: SnapshotStore) async -> Bool {
        await offload {
            ((try? Files.names(in: store.checkoutsFolder)) ?? []).map { "\(store.checkoutsFolder)/\($0)" }.contains {
                SnapshotRun.Progress.load(from: $0) == nil && Files.info($0)?.age ?? 0 < grace
            }
        }
    }

    private func remove(_ store: SnapshotStore) async {
        _ = try? await turns.forgetSnapshots(before: .distantFuture, inStore: store.name)
        await offload { Files.discard(store.path) }
    }

    private func count(_ store: SnapshotStore) async throws -> (loose: Int, bytes: Int) {
        let lines = try await store.git(["count-objects", "-v"], allowing: [0, 128]).split(separator: "\n")
        let value = { (name: String) in
            lines.first { $0.hasPrefix(name + ": ") }.flatMap { Int($0.dropFirst(name.count + 2)) } ?? 0
        }
        return (value("count"), (value("size") + value("size-pack")) << 10)
    }
}
