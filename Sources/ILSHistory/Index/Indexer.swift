import ClaudeCode
import Database
import Foundation
import HostSystem
import ILSShared

/// Reads transcripts into the index in the background, several at once, and tells the catalog.
///
/// It owns the queue, the backlog and the current `IndexStore`. Up to four workers interleave at every `await`, and the
/// queue gives each file to only one of them at a time. There is no lock: a rebuild or `close()` sets `isPaused` and
/// waits up to a minute for the workers. Queries run outside the actor, so a rebuild can close the store under one.
package actor Indexer {
    /// The files that were just read.
    nonisolated let updates: AsyncStream<[IndexedFile]>
    package private(set) var store: IndexStore

    private let announce: AsyncStream<[IndexedFile]>.Continuation
    private let path: String
    private let folders: TranscriptFolders
    private let catalog: SessionCatalog
    private let ledger: UsageLedger
    private let log: Log
    private var queue = IndexQueue()
    /// The files of the first scan or a large batch, which `status` counts. Small updates from running
    /// sessions are left out.
    private var backlog: Set<TranscriptName> = []
    private var backlogTotal = 0
    private var hasScanned = false
    private var workerCount = 0
    /// Batches start small, so that the newest sessions show at once, and grow, since large ones cost less.
    private var batchSize = Indexer.batchSizes.lowerBound
    private var isPaused = false
    private var isIndexingOutput = false
    /// Whether passages may have been added since the output's indexing last looked.
    private var hasNewOutput = true
    private var scanAgain: (@Sendable () -> Void)?

    private static let batchSizes = (512 << 10)...(16 << 20)
    private static let workerLimit = min(ProcessInfo.processInfo.activeProcessorCount, 4)

    init(path: String, folders: TranscriptFolders, catalog: SessionCatalog, ledger: UsageLedger, log: Log) async throws
    {
        self.ledger = ledger
        self.path = path
        self.folders = folders
        self.catalog = catalog
        self.log = log
        (updates, announce) = AsyncStream.makeStream()
        let opened = try await IndexStore.open(path, ledger: ledger.id, log: log)
        store = opened.store
        catalog.update(opened.files.map { ($0.name, $0) })
    }

    package var status: IndexStatus {
        var status = IndexStatus()
        status.complete = hasScanned && backlog.isEmpty
        status.filesTotal = max(catalog.fileCount, backlog.isEmpty ? 0 : backlogTotal)
        status.filesDone = status.filesTotal - backlog.count
        status.isOutputPending = hasNewOutput || isIndexingOutput ? true : nil
        return status
    }

    /// Sets what is called after a rebuild. `scan` must lead to a call of `add` with all transcripts.
    func whenRebuilt(_ scan: @escaping @Sendable () -> Void) { scanAgain = scan }

    /// The jobs come oldest first. `total` is the number of all files, and is given only after a full scan.
    package func add(_ jobs: [IndexQueue.Job], of total: Int? = nil) {
        guard !isPaused else { return }
        for job in jobs { queue.push(job) }
        if (total != nil && !hasScanned) || jobs.count > 20 {
            backlog.formUnion(jobs.map(\.name))
            backlogTotal = max(total ?? catalog.fileCount + jobs.count, backlog.count)
            hasScanned = hasScanned || total != nil
            catalog.changes.post()
        }
        while workerCount < Self.workerLimit, workerCount < jobs.count {
            workerCount += 1
            Task { await work() }
        }
        if total != nil, jobs.isEmpty { Task { await tidyUp() } }
    }

    /// Runs a query. If that shows the index to be damaged, it is rebuilt.
    package nonisolated func reading<Value: Sendable>(_ work: (IndexStore) async throws -> Value) async throws -> Value
    {
        let store = await store
        do {
            return try await work(store)
        } catch let error as DatabaseError {
            await rebuild(ifItIsStill: store, after: error)
            throw APIError(.unavailable, "The index could not be read, and is being rebuilt. Try again in a moment.")
        }
    }

    /// Says whether all transcripts that are known to have changed were read in time.
    package func catchUp() async -> Bool {
        await waitUntil(within: .seconds(120)) { status.complete && workerCount == 0 }
    }

    /// Starts a new index. Nothing less removes a transcript's words, of which the index has no list.
    package func rebuild() async {
        await waitUntil(within: .seconds(60)) { !isPaused }
        await rebuild(ifItIsStill: store, after: nil)
    }

    package func close() async {
        scanAgain = nil
        await pause()
        announce.finish()
        await store.close()
        await ledger.close()
    }

    private func work() async {
        while !isPaused, case let names = queue.takeBatch(ofAbout: batchSize), !names.isEmpty {
            let budget = batchSize
            batchSize = min(batchSize * 2, Self.batchSizes.upperBound)
            await index(names, budget: budget)
        }
        workerCount -= 1
        await indexOutput()
    }

    /// It gives way whenever many transcripts wait.
    private func indexOutput() async {
        guard !isIndexingOutput else { return }
        isIndexingOutput = true
        defer { isIndexingOutput = false }
        var batches = 0
        while hasNewOutput, hasScanned, backlog.isEmpty, !isPaused {
            hasNewOutput = false
            do {
                guard try await OutputIndexing(store: store, folders: folders).indexBatch() else { continue }
                (hasNewOutput, batches) = (true, batches + 1)
            } catch {
                log.error("index.write", error)
            }
        }
        if batches > 2 { await offload { Memory.returnUnused() } }
    }

    private func index(_ names: [TranscriptName], budget: Int) async {
        let readings = await offload { names.compactMap { self.read($0, budget: budget) } }
        let unfinished = readings.filter { $0.digest?.hasMore == true }.map(\.name)
        do {
            try await save(readings)
        } catch {
            // They stay in the backlog, and the next scan brings them back.
            log.error("index.write", error)
            if case DatabaseError.damaged = error {
                Task { [store] in await rebuild(ifItIsStill: store, after: error) }
            }
            for name in names { queue.finish(name) }
            return
        }
        for name in names { queue.finish(name) }
        for name in unfinished { queue.push(IndexQueue.Job(name: name, bytes: budget)) }
        guard !backlog.isEmpty else { return }
        backlog.subtract(Set(names).subtracting(unfinished))
        catalog.changes.post()
        if backlog.isEmpty { Task { await tidyUp() } }
    }

    private nonisolated func read(_ name: TranscriptName, budget: Int) -> FileReading? {
        do {
            return try FileReading(of: name, known: catalog.file(named: name), in: folders, budget: budget)
        } catch {
            log.error("index.read", error)
            return nil
        }
    }

    private func save(_ readings: [FileReading]) async throws {
        guard !readings.isEmpty else { return }
        // The ledger comes first, since what the index has is not read again.
        try await ledger.add(readings)
        let files = try await store.writer.write { try IndexWriter.write(readings, with: $0) }
        hasNewOutput = true
        catalog.update(files)
        announce.yield(files.compactMap(\.1))
    }

    private func tidyUp() async {
        guard backlog.isEmpty, !isPaused else { return }
        backlog = []
        try? await store.noteFilled()
        await offload { Memory.returnUnused() }
        if (try? await reading { try await $0.isMostlyStale() }) == true {
            await rebuild(ifItIsStill: store, after: nil)
        }
        await indexOutput()
    }

    private func rebuild(ifItIsStill old: IndexStore, after error: (any Error)?) async {
        guard old.writer === store.writer, !isPaused else { return }
        if let error { log.error("index.discarded", error) }
        hasScanned = false
        await pause()
        await store.close()
        do {
            store = try await IndexStore(replacing: path, ledger: ledger.id)
        } catch {
            log.error("index.write", error)
        }
        catalog.forgetFiles()
        queue = IndexQueue()
        backlog = []
        batchSize = Self.batchSizes.lowerBound
        isPaused = false
        scanAgain?()
    }

    private func pause() async {
        isPaused = true
        await waitUntil(within: .seconds(60)) { workerCount == 0 && !isIndexingOutput }
    }
}
