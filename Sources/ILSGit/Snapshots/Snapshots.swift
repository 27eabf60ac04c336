import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Takes and compares snapshots.
///
/// It owns a lock for each folder, held for a whole snapshot, and one for each store, held while that is created.
package final class Snapshots: Sendable {
    struct Taken: Sendable {
        let snapshot: Snapshot
        let folder: String
        /// The commit that was checked out.
        let head: String?
    }

    /// A folder that is over a limit is not scanned again for this long.
    private static let refusalTime = Duration.seconds(600)

    let data: DataFolder
    private let settings: ServiceSettings
    private let trust: TrustService
    private let clock: any TimeSource
    private let locks = Locked<[String: AsyncLock]>([:])
    private let refusals = Locked<[String: (refusal: SnapshotRefusal, until: Duration)]>([:])
    private let listener = Locked<(@Sendable (Taken) async -> Void)?>(nil)

    init(data: DataFolder, settings: ServiceSettings, trust: TrustService, clock: any TimeSource) {
        (self.data, self.settings, self.trust, self.clock) = (data, settings, trust, clock)
    }

    /// `listener` hears of each snapshot before its taker does, and of one folder's snapshots in order.
    func onEach(_ listener: @escaping @Sendable (Taken) async -> Void) { self.listener.withLock { $0 = listener } }

    /// Takes a folder's first snapshot, which is the slow one, ahead of its first turn.
    package func prepare(_ path: String) async {
        guard let source = try? await source(around: path), let store = try? await store(named: source.storeName),
            await offload({ !Files.exists("\(store.checkoutsFolder)/\(source.checkoutName)") })
        else { return }
        _ = try? await take(of: path)
    }

    /// Throws `SnapshotRefusal`, whatever the cause.
    ///
    /// A turn can end a folder's trust, by removing `.git`, and that is when its last snapshot matters most. With
    /// `endsTurn`, an untrusted folder is read as plain files.
    func take(of path: String, endsTurn: Bool = false) async throws(SnapshotRefusal) -> Taken {
        do {
            let source = try await source(around: path, evenIfUntrusted: endsTurn)
            return try await lock(named: source.checkoutName).withLock { try await take(of: source) }
        } catch let refusal as SnapshotRefusal {
            throw refusal
        } catch {
            let sentence = (APIError(explaining: error)?.reason ?? "\(error)").trimmingCharacters(in: ["."])
            throw SnapshotRefusal(reason: "of an error. \(sentence)")
        }
    }

    /// Like `take`, for a request that cannot go on without a snapshot.
    func require(of path: String) async throws -> Taken {
        try await trust.require(path)
        do { return try await take(of: path) } catch { throw APIError(.conflict, error.note) }
    }

    func compare(_ old: Snapshot, _ new: Snapshot) async throws -> SnapshotComparison {
        try await SnapshotComparison(from: old.commit, to: new.commit, in: store(named: new.store))
    }

    /// From a `SnapshotComparison.revision` that a client has sent.
    func comparison(revision: String) async throws -> SnapshotComparison {
        guard let parts = revision.wholeMatch(of: /([0-9a-f]{20})-([0-9a-f]{40})-([0-9a-f]{40})/) else {
            throw APIError(.validation, "The revision is not one that a list of changes has given.")
        }
        return try await SnapshotComparison(
            from: String(parts.2), to: String(parts.3), in: store(named: String(parts.1)))
    }

    func store(named name: String) async throws -> SnapshotStore {
        try await SnapshotStore(named: name, in: data, settings: settings)
    }

    /// The folder that a snapshot of this path would be of.
    func folder(around path: String) async -> String { (try? await source(around: path))?.folder ?? path }

    private func source(around path: String, evenIfUntrusted: Bool = false) async throws -> SnapshotSource {
        var source = try await SnapshotSource(around: path, data: data, settings: settings)
        if try await trust.isTrusted(source.folder) { return source }
        guard evenIfUntrusted, source.folder == path else {
            throw SnapshotRefusal(reason: "\(source.folder) is not trusted")
        }
        source.isRepository = false
        return source
    }

    private func take(of source: SnapshotSource) async throws -> Taken {
        if let last = refusals.withLock({ $0[source.folder] }), clock.uptime < last.until { throw last.refusal }
        async let head = source.head()
        async let rules = source.rules()
        let store = try await store(named: source.storeName)
        try await lock(named: "store " + store.name).withLock { try await store.createIfMissing() }
        var run = await SnapshotRun(of: source, in: store)
        do {
            let taken = try await Taken(snapshot: run.take(rules: rules), folder: source.folder, head: head)
            await listener.withLock { $0 }?(taken)
            return taken
        } catch let refusal as SnapshotRefusal {
            refusals.withLock { $0[source.folder] = (refusal, clock.uptime + Self.refusalTime) }
            throw refusal
        }
    }

    private func lock(named name: String) -> AsyncLock {
        locks.withLock { locks in
            let lock = locks[name] ?? AsyncLock()
            locks[name] = lock
            return lock
        }
    }
}

extension SnapshotRefusal {
    var note: String { "No snapshot was taken, because \(reason)." }
}
