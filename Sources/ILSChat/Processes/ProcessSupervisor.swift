import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Starts the `claude` processes of chats, watches them, and cleans up after them. All sessions share it.
struct ProcessSupervisor: Sendable {
    /// What a process may do, and the project's MCP servers that this was worked out from.
    typealias Limits = (limits: SessionLimits, servers: ProjectServers)

    /// Returns the failure to report if the process is still silent.
    typealias SilenceCheck = @Sendable () -> ChatFailure?

    let claude: ClaudeService
    let trust: TrustService
    let externalSessions: ExternalSessions
    let retention: TranscriptRetention
    let pool: ProcessPool
    let checkpoints: CheckpointStore
    let planLimits: PlanLimitService
    let settings: ServiceSettings
    let folder: DataFolder
    let clock: any TimeSource
    let log: Log

    /// Throws the reason why no process may run in the session now.
    func checkMayRun(_ record: SessionRecord) async throws {
        try settings.checkAllowed(record.options.permissionMode)
        try checkBudget(of: record)
        try await externalSessions.checkNotOpen(record.claudeID)
        try await checkFolder(record.path)
    }

    func checkBudget(of record: SessionRecord) throws {
        guard let remaining = record.remainingBudget, remaining < 1e-6 else { return }
        let budget = Wording.cost(record.options.maxBudgetUSD ?? 0)
        throw APIError(
            .budgetExhausted, "This session has spent its budget of \(budget). Raise it in the session's settings.")
    }

    /// Why a process that is running may no longer do so.
    func prohibition(of record: SessionRecord) async throws -> String? {
        if (try? settings.checkAllowed(record.options.permissionMode)) == nil {
            return "The server no longer allows this permission mode"
        }
        return try await trust.isTrusted(record.path) ? nil : "The folder is no longer trusted"
    }

    /// Throws unless the folder exists and is trusted.
    func checkFolder(_ path: String) async throws {
        guard await offload({ Files.isFolder(path) }) else {
            throw APIError(.conflict, "This session's folder, \(path), no longer exists.")
        }
        try await trust.require(path)
    }

    /// Reads the settings files as they are now.
    func limits(for record: SessionRecord) async -> Limits {
        await offload {
            let project = ProjectFolder(record.path, home: settings.home)
            let servers = ProjectServers(in: project, home: settings.claudeHome)
            let limits = SessionLimits(
                in: project, home: settings.claudeHome, servers: servers, grants: record.grants,
                dataFolder: folder.path, mode: record.options.permissionMode, allowsBypass: settings.allowsBypass)
            return (limits, servers)
        }
    }

    /// Puts back the transcripts that the CLI will resume from, if its clean-up has deleted them.
    func restoreTranscripts(of record: SessionRecord) async throws {
        for segment in record.segments.suffix(2) {
            try await retention.revive(segment.claudeID, startedIn: record.path)
        }
    }

    /// Where a copy of a parent's transcript is kept while the process that forks from it runs.
    func forkCopyPath(of sessionID: String) -> String {
        "\(folder.scratch)/\(TranscriptName.fileName(ofSession: sessionID))"
    }

    /// Takes a slot in the pool. `evict` is called when another session needs that slot while this one is idle.
    func launch(_ record: SessionRecord, from start: LaunchOptions.Start, evict: @escaping ProcessPool.Evict)
        async throws -> (claude: ClaudeProcess, durable: DurableProcess, limits: Limits)
    {
        let program = try await claude.program()
        try await pool.acquire(for: record.id, evict: evict)
        let limits = await limits(for: record)
        var options = LaunchOptions(folder: record.path, options: record.options, limits: limits.limits)
        options.options.maxBudgetUSD = record.remainingBudget
        do {
            let (process, durable) = try await program.startChat(
                options, from: start, in: checkpoints.folder(of: record.id))
            log.info("claude.started", ["session": record.id, "pid": "\(process.pid)"])
            return (process, durable, limits)
        } catch {
            pool.release(record.id)
            throw APIError(.unavailable, "\(error)")
        }
    }

    /// Takes back a process that an earlier server started. It gets a slot in the pool even beyond the limit.
    func attach(
        to handle: DurableProcess.Handle, at checkpoint: Checkpoint, in sessionID: String,
        evict: @escaping ProcessPool.Evict
    ) async -> (claude: ClaudeProcess, durable: DurableProcess) {
        pool.admit(sessionID, evict: evict)
        let attached = await ClaudeProcess.attach(
            to: handle, in: checkpoints.folder(of: sessionID), from: checkpoint.facts.position,
            agentNames: checkpoint.agentNames)
        log.info("claude.attached", ["session": sessionID, "pid": "\(attached.claude.pid)"])
        return attached
    }

    /// A turn may take hours, but a CLI that has been given a message prints something at once. With `isOver`, the
    /// watch is repeated until that returns true.
    func watchForSilence(
        of process: ClaudeProcess, until isOver: (@Sendable () async -> Bool)? = nil,
        whenDue: @escaping @Sendable (SilenceCheck) async -> Void
    ) {
        let limit = settings.silenceLimit
        let failure = ChatFailure(.timeout, "Claude Code gave no sign of life for \(limit.components.seconds) s.")
        Task { [linesAtStart = process.lineCount] in
            var linesBefore = linesAtStart
            repeat {
                try await clock.sleep(for: limit)
                guard await isOver?() != true else { return }
                await whenDue { [linesBefore] in
                    process.lineCount == linesBefore && !process.isRunningHook ? failure : nil
                }
                linesBefore = process.lineCount
            } while isOver != nil
        }
    }

    func removeFiles(of sessionID: String) async {
        await offload {
            for path in [forkCopyPath(of: sessionID), checkpoints.folder(of: sessionID)] { Files.discard(path) }
        }
    }

    func noteExit(_ exit: ChildProcess.Exit, of process: ClaudeProcess, in sessionID: String) {
        checkpoints.remove(sessionID)
        pool.release(sessionID)
        log.info("claude.exited", ["session": sessionID, "pid": "\(process.pid)", "status": "\(exit.status)"])
    }
}
