import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Runs a project's check in a session's folder, and its set-up command in a new worktree.
///
/// It owns each session's latest runs, of which the catalog has a copy, and the tasks that carry them out. A session
/// has at most one task of each kind: a new one first cancels and awaits the one before it.
package actor CheckService {
    /// What the service needs in order to run a command.
    struct Tools: Sendable {
        let settings: ServiceSettings
        let children: ChildProcesses
        let trust: TrustService
        let clock: any TimeSource
    }

    private static let usualTimeLimit = 600
    private static let setupTimeLimit = 1800

    private let tools: Tools
    private let store: RunStore
    private let commands: ProjectCommandService
    private let recorder: TurnRecorder
    private let catalog: SessionCatalog
    private let news: SessionNews
    private let messenger: Messenger

    private var runs: [StoredRun.Key: StoredRun]
    private var active: [StoredRun.Key: (task: Task<Void, Never>, runner: CommandRunner)] = [:]
    /// When each folder may next be looked at for edits that ILS did not see.
    private var nextLooks: [String: Duration] = [:]
    private var isShutDown = false
    /// For each session, the decision on whether the work that has just ended starts a check.
    private nonisolated let decisions = Locked<[String: Task<Bool, Never>]>([:])

    init(
        tools: Tools, store: RunStore, commands: ProjectCommandService, recorder: TurnRecorder, catalog: SessionCatalog,
        news: SessionNews, messenger: Messenger
    ) async throws {
        (self.tools, self.store, self.commands, self.recorder) = (tools, store, commands, recorder)
        (self.catalog, self.news, self.messenger) = (catalog, news, messenger)
        runs = try await store.load()
        for (key, run) in runs { catalog.update(run.shown, as: key.kind, of: key.sessionID) }
        recorder.snapshots.onEach { [weak self] in await self?.note($0) }
    }

    /// The latest run with its output. With `looksAtFiles`, a check's result is first compared with the files as they are.
    package func latest(_ kind: CommandRun.Kind, in session: Session, looksAtFiles: Bool = true) async throws
        -> CommandRun
    {
        let key = StoredRun.Key(sessionID: session.id, kind: kind)
        if looksAtFiles, active[key] == nil, runs[key]?.tree != nil {
            _ = try? await recorder.snapshots.take(of: session.projectPath)
        }
        let output = if let runner = active[key]?.runner { runner.output } else { try await store.output(of: key) }
        guard var run = runs[key]?.shown else { throw APIError(.notFound, "This command has not run in this session.") }
        run.output = output
        return run
    }

    /// Returns at once. If the command is running already, it is left to run.
    @discardableResult
    package func start(_ kind: CommandRun.Kind, in session: Session) async throws -> CommandRun {
        let key = StoredRun.Key(sessionID: session.id, kind: kind)
        guard kind == .check || session.isInWorktree == true else {
            throw APIError(.conflict, "This session is not in a worktree.")
        }
        if active[key] != nil, let run = runs[key] { return run.shown }
        guard let run = try await start(key, in: session, after: nil) else {
            throw APIError(.conflict, "This project has no \(kind == .check ? "check" : "set-up") command yet.")
        }
        return run
    }

    /// Returns once the command and all that it started have ended.
    package func stop(_ kind: CommandRun.Kind, in sessionID: String) async {
        guard let task = active[StoredRun.Key(sessionID: sessionID, kind: kind)]?.task else { return }
        task.cancel()
        await task.value
    }

    package func sendFailure(of kind: CommandRun.Kind, in session: Session) async throws -> Receipt {
        let key = StoredRun.Key(sessionID: session.id, kind: kind)
        guard let run = runs[key]?.run, run.status == .failed else {
            throw APIError(.conflict, "The last run did not fail.")
        }
        return try await messenger.send(run.failurePrompt(kind, output: store.output(of: key)), to: session.id)
    }

    /// Starts the set-up command in a new worktree, if the project has one.
    package func setUp(_ session: Session) async throws {
        _ = try await start(StoredRun.Key(sessionID: session.id, kind: .setup), in: session, after: nil)
    }

    package func waitForSetup(of sessionID: String) async {
        await active[StoredRun.Key(sessionID: sessionID, kind: .setup)]?.task.value
    }

    /// Call it when a session has stopped working, before that is announced. `turns` are those of that work, and none
    /// if the user stopped it.
    package nonisolated func noteEnd(
        of work: SessionNews.Work, in sessionID: String, turns: [Task<RecordedTurn, Never>]
    ) {
        let decision = Task {
            var ended: [RecordedTurn] = []
            for turn in turns { ended.append(await turn.value) }
            return await checkUnasked(after: ended, of: work, in: sessionID)
        }
        decisions.withLock { $0[sessionID] = decision }
    }

    /// Whether the end of the session's latest work has started a check, whose result is then announced in its place.
    package nonisolated func checksLatestWork(in sessionID: String) async -> Bool {
        await decisions.withLock { $0[sessionID] }?.value ?? false
    }

    /// Looks in the background for edits that make these sessions' results stale. No folder is looked at for more than
    /// a twentieth of the time.
    package func lookForEdits(in sessions: [Session]) {
        for session in sessions where [.passed, .failed].contains(session.check?.status) && !session.status.isBusy {
            let (path, began) = (session.projectPath, tools.clock.uptime)
            guard nextLooks[path] ?? began <= began else { continue }
            nextLooks[path] = began + .seconds(600)
            Task {
                _ = try? await recorder.snapshots.take(of: path)
                nextLooks[path] = began + max(.seconds(1), (tools.clock.uptime - began) * 20)
            }
        }
    }

    /// Runs again what the end of the last server cut short.
    package func resume() async {
        for (key, run) in runs where run.run.status == .running && active[key] == nil {
            let session = catalog.session(key.sessionID).flatMap { $0.deletedAt == nil ? $0 : nil }
            if let session, (try? await start(key, in: session, after: run.origin)) != nil { continue }
            update(key) { $0.run.status = .stopped }
        }
    }

    /// With `endsWork`, the runs count as stopped. Otherwise the next server repeats them.
    package func shutDown(endsWork: Bool) async {
        isShutDown = true
        for key in active.keys { await stop(key.kind, in: key.sessionID) }
        guard endsWork else { return }
        for (key, run) in runs where run.run.status == .running { update(key) { $0.run.status = .stopped } }
    }

    private func checkUnasked(after turns: [RecordedTurn], of work: SessionNews.Work, in sessionID: String) async
        -> Bool
    {
        let key = StoredRun.Key(sessionID: sessionID, kind: .check)
        if runs[key]?.fixMessageID != nil, turns.first?.messageID != runs[key]?.fixMessageID || turns.count > 1 {
            update(key) { ($0.fixCount, $0.fixMessageID) = (0, nil) }
        }
        guard turns.contains(where: \.mayHaveChangedFiles), let session = catalog.session(sessionID) else {
            return false
        }
        if runs[key] != nil, runs[key]?.tree == nil { update(key) { $0.isStale = true } }
        guard (try? await settings(of: session))?.check.runsUnasked == true else { return false }
        return
            (try? await start(
                key, in: session, after: runs[key]?.fixMessageID == nil ? work : runs[key]?.origin ?? work)) != nil
    }

    /// Nil if the project has no such command.
    private func start(_ key: StoredRun.Key, in session: Session, after origin: SessionNews.Work?) async throws
        -> CommandRun?
    {
        let settings = try await settings(of: session)
        guard let command = key.kind == .check ? settings.check.command : settings.setup.command else { return nil }
        guard await offload({ Files.isFolder(session.projectPath) }) else {
            throw APIError(.conflict, "This session's folder, \(session.projectPath), no longer exists.")
        }
        try await tools.trust.require(session.projectPath)
        while active[key] != nil { await stop(key.kind, in: key.sessionID) }
        guard !isShutDown else { throw APIError.shuttingDown }
        let (run, runner) = (CommandRun(command: command, startedAt: tools.clock.now), CommandRunner())
        runs[key] = runs[key] ?? StoredRun(run: run)
        update(key, output: "") {
            ($0.run, $0.tree, $0.isStale, $0.origin, $0.path) = (run, nil, false, origin, session.projectPath)
        }
        active[key] = (
            Task { await carryOut(run, as: key, with: runner, in: session, settings: settings.check) }, runner
        )
        return run
    }

    private func carryOut(
        _ started: CommandRun, as key: StoredRun.Key, with runner: CommandRunner, in session: Session,
        settings: ProjectCheck
    ) async {
        // In a task of its own, since a snapshot that is cancelled costs the next one its index.
        let snapshot = { [recorder] in
            key.kind == .check ? await Task { try? await recorder.snapshots.take(of: session.projectPath) }.value : nil
        }
        let before = await snapshot()
        let limit = key.kind == .check ? settings.timeLimitSeconds ?? Self.usualTimeLimit : Self.setupTimeLimit
        let run = await runner.run(
            started, in: session.projectPath, timeLimit: limit, settings: tools.settings, children: tools.children,
            clock: tools.clock)
        let after = run.status == .stopped ? nil : await snapshot()
        let products = await products(of: key, from: before, to: after, since: started.startedAt)
        active[key] = nil
        guard !isShutDown || run.status != .stopped else { return }
        update(key, output: runner.output) {
            ($0.run, $0.folder, $0.products) = (run, before?.folder, products ?? $0.products)
            $0.tree = (products == nil ? before : after)?.snapshot.tree
            $0.isStale = after != nil && products == nil
        }
        guard run.status != .stopped, key.kind == .check || run.status == .failed, let stored = runs[key] else {
            return
        }
        if key.kind == .check,
            await askForFix(of: stored, as: key, limit: settings.fixAttempts ?? 0, output: runner.output)
        {
            return
        }
        news.post(.commandEnded(stored.shown, key.kind, after: stored.origin), in: key.sessionID)
    }

    /// The files that the check itself has made. Nil if anything else changed while it ran.
    private func products(
        of key: StoredRun.Key, from before: Snapshots.Taken?, to after: Snapshots.Taken?, since start: Date
    )
        async -> Set<String>?
    {
        let known = runs[key]?.products ?? []
        guard let before, let after else { return nil }
        guard before.snapshot.tree != after.snapshot.tree else { return known }
        guard before.head == after.head,
            (try? await recorder.store.all(in: before.folder, endingAfter: start))?.isEmpty == true,
            let differences = try? await recorder.snapshots.compare(before.snapshot, after.snapshot).differences(
                findingRenames: false),
            differences.allSatisfy({ $0.old == nil || known.contains($0.path) })
        else { return nil }
        return known.union(differences.map(\.path))
    }

    /// Returns whether the failure was sent to Claude.
    private func askForFix(of stored: StoredRun, as key: StoredRun.Key, limit: Int, output: String) async -> Bool {
        guard stored.origin != nil, stored.shown.status == .failed, stored.fixCount < limit,
            catalog.session(key.sessionID)?.status.isBusy == false
        else { return false }
        let id = Identifier.make()
        update(key) { ($0.fixCount, $0.fixMessageID) = ($0.fixCount + 1, id) }
        return (try? await messenger.send(stored.run.failurePrompt(.check, output: output), id: id, to: key.sessionID))
            != nil
    }

    private func note(_ taken: Snapshots.Taken) {
        for (key, run) in runs where run.tree != nil && (run.folder == taken.folder || !run.isStale) {
            let hasMoved = catalog.session(key.sessionID)?.projectPath != run.path
            let isStale = hasMoved || (run.folder == taken.folder && run.tree != taken.snapshot.tree)
            if isStale != run.isStale { update(key) { $0.isStale = isStale } }
        }
    }

    private func settings(of session: Session) async throws -> ProjectCommandService.Commands {
        try await commands.commands(in: catalog.projectPath(of: session.projectPath))
    }

    private func update(_ key: StoredRun.Key, output: String? = nil, _ change: (inout StoredRun) -> Void) {
        guard var run = runs[key] else { return }
        let before = run.shown
        change(&run)
        runs[key] = run
        store.save(run, output: output, as: key)
        catalog.update(run.shown, as: key.kind, of: key.sessionID)
        if run.shown != before || output != nil { messenger.publish(SystemEvent(.runChanged), in: key.sessionID) }
    }
}
