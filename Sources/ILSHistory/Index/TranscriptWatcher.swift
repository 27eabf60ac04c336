import ClaudeCode
import HostSystem

/// Finds the transcripts that have changed: at once through the file system's events, and by a scan now and then.
package final class TranscriptWatcher: Sendable {
    /// The ids of sessions whose own transcript has just changed.
    package let changedSessions: AsyncStream<Set<String>>

    private struct Watch {
        var watcher: FolderWatcher?
        var rootInode: UInt64?
        var isComplete = false
    }

    private let folders: TranscriptFolders
    private let catalog: SessionCatalog
    private let indexer: Indexer
    private let announce: AsyncStream<Set<String>>.Continuation
    /// Paths relative to the projects folder. The empty path means that folder itself.
    private let pending = Locked<Set<String>>([""])
    private let (wakeUps, wake) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
    private let watch = Locked(Watch())

    /// Watches are scarce, so a session's side folder is watched only while it is recent enough to be in use.
    private static let watchedAge = 2.0 * 86400

    init(folders: TranscriptFolders, catalog: SessionCatalog, indexer: Indexer) {
        self.folders = folders
        self.catalog = catalog
        self.indexer = indexer
        (changedSessions, announce) = AsyncStream.makeStream()
    }

    package func scanSoon() { note([""]) }

    /// Returns when its task is cancelled.
    package func run() async {
        await indexer.whenRebuilt { self.scanSoon() }
        wake.yield()
        await untilFirstReturns({ await self.followEvents() }, { await self.keepTime() })
        watch.withLock { $0.watcher.take() }?.cancel()
        announce.finish()
    }

    private func note(_ paths: [String]) {
        pending.withLock { $0.formUnion(paths) }
        wake.yield()
    }

    private func followEvents() async {
        for await _ in wakeUps {
            let paths = pending.withLock { pending in
                defer { pending = [] }
                return pending
            }
            let (jobs, total) = await offload { paths.contains("") ? self.scanAll() : (self.jobs(for: paths), nil) }
            await indexer.add(jobs, of: total)
            announce.yield(Set(jobs.filter { !$0.name.isSubagent }.compactMap(\.name.sessionID)))
            try? await Task.sleep(for: .milliseconds(30))
        }
    }

    /// Scans periodically: network file systems send no events, and a folder that does not exist yet cannot be watched.
    private func keepTime() async {
        var lastScan = ContinuousClock.now
        while (try? await Task.sleep(for: .milliseconds(250))) != nil {
            let (inode, isComplete) = watch.withLock { ($0.rootInode, $0.isComplete) }
            let isNewRoot = await offload { Files.info(self.folders.claude)?.inode != inode }
            guard isNewRoot || lastScan.duration(to: .now) > .seconds(isComplete ? 120 : 5) else { continue }
            lastScan = .now
            scanSoon()
        }
    }

    private func scanAll() -> (jobs: [IndexQueue.Job], total: Int?) {
        let inode = Files.info(folders.claude)?.inode
        if watch.withLock({ $0.rootInode != inode || $0.watcher == nil }) { startWatching(rootWith: inode) }
        return scan("")
    }

    private func startWatching(rootWith inode: UInt64?) {
        let watcher = (try? Files.resolve(folders.claude)).flatMap { root in
            FolderWatcher(root: root) { [weak self] paths in
                self?.note(paths.map { String(decoding: $0.utf8.dropFirst(root.utf8.count + 1), as: UTF8.self) })
            }
        }
        watch.withLock { watch in
            watch.watcher?.cancel()
            watch = Watch(watcher: watcher, rootInode: inode, isComplete: watcher != nil)
        }
    }

    private func jobs(for paths: Set<String>) -> [IndexQueue.Job] {
        var (jobs, changedFolders) = ([IndexQueue.Job](), Set<String>())
        for path in paths {
            guard let name = TranscriptName(path) else {
                changedFolders.insert(path.split(separator: "/").prefix(2).joined(separator: "/"))
                continue
            }
            jobs.append(job(for: name, size: folders.locate(name)?.info.size ?? 0))
            if let side = name.sideFolder, Files.isFolder("\(folders.claude)/\(side)") { changedFolders.insert(side) }
        }
        return changedFolders.flatMap { scan($0).jobs } + jobs
    }

    /// What differs from the index in a folder and below it, oldest first.
    private func scan(_ folder: String) -> (jobs: [IndexQueue.Job], total: Int?) {
        let root = (try? Files.resolve(folders.claude)) ?? folders.claude
        let isSideFolder = folder.utf8.contains(UInt8(ascii: "/"))
        let own = TranscriptName.find(in: folder, below: root) { path, depth, info in
            guard depth < 2 || isSideFolder || info.age < Self.watchedAge else { return }
            watch.withLock { if $0.watcher?.include(path) != true { $0.isComplete = false } }
        }.filter { !folders.erased.hides($0.name, $0.info) }
        var present = Set(own.map(\.name))
        let kept = TranscriptName.find(in: folder, below: folders.kept) { _, _, _ in }.filter {
            present.insert($0.name).inserted
        }
        let changed =
            own.filter { !isIndexed($0, isOnlyKept: false) } + kept.filter { !isIndexed($0, isOnlyKept: true) }
        let gone = catalog.names(below: folder).filter { !present.contains($0) }
        let jobs = changed.sorted { $0.info.modified < $1.info.modified }.map { job(for: $0.name, size: $0.info.size) }
        return (jobs + gone.map { job(for: $0, size: 0) }, present.count)
    }

    private func isIndexed(_ found: (name: TranscriptName, info: Files.Info), isOnlyKept: Bool) -> Bool {
        catalog.file(named: found.name).map { $0.mark.isUpToDate(with: found.info) && $0.isOnlyKept == isOnlyKept }
            == true
    }

    private func job(for name: TranscriptName, size: Int) -> IndexQueue.Job {
        let appended = size - (catalog.file(named: name)?.mark.offset ?? 0)
        return IndexQueue.Job(name: name, bytes: appended > 0 ? appended : size)
    }
}
