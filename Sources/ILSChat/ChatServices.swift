import ClaudeCode
import HostSystem
import ILSCore
import ILSGit
import ILSHistory

/// Builds the parts of this module: sessions, their turns, their processes and their approvals.
package struct ChatServices: Sendable {
    /// Stores the user's answer about a project's MCP server, which is given by its name and the session's folder.
    package typealias RecordServerDecision =
        @Sendable (ProjectServers.Decision, _ name: String, _ folder: String) async throws -> Void

    package let service: ChatService
    package let sessions: SessionService
    package let messages: MessageService
    package let schedules: ScheduleService
    package let trash: TrashService
    package let approvals: PendingApprovals
    package let externalPrompts: ExternalPrompts
    package let externalTurns: ExternalTurns
    private let history: HistoryServices

    package init(
        core: CoreServices, history: HistoryServices, git gitServices: GitServices,
        recordServerDecision: @escaping RecordServerDecision
    ) async throws {
        let (settings, folder, clock) = (core.settings, core.folder, core.clock)
        let (approvals, git) = (PendingApprovals(), SessionGit(gitServices))
        let attachments = AttachmentStore(folder: folder.attachments)
        let pending = PendingMessages(database: core.database, attachments: attachments, clock: clock)
        let checkpoints = CheckpointStore(database: core.database, dataFolder: folder)
        let supervisor = ProcessSupervisor(
            claude: core.claude, trust: history.trust, externalSessions: history.externalSessions,
            retention: history.retention, pool: ProcessPool(limit: settings.processLimit, clock: clock),
            checkpoints: checkpoints, planLimits: history.planLimits, settings: settings, folder: folder, clock: clock,
            log: core.log)
        (self.history, self.approvals) = (history, approvals)
        let tasks = TaskStore(database: core.database)
        service = ChatService(
            library: history.library, pending: pending, approvals: approvals, checkpoints: checkpoints,
            tasks: tasks, recorder: git.recorder, settings: settings
        ) {
            ChatSession(
                record: $0, stored: $1, tasks: SessionTasks(store: tasks, children: core.children),
                supervisor: supervisor, library: history.library, store: history.store, ledger: history.ledger,
                pending: pending, approvals: approvals, news: history.news, recordServerDecision: recordServerDecision,
                git: git, clock: clock)
        }
        gitServices.messenger.connect { [service] in
            try await service.send($0, to: $1).receipt
        } publish: { [service] event, sessionID in
            Task { await service.publish(event, in: sessionID) }
        }
        sessions = SessionService(
            library: history.library, store: history.store, retention: history.retention, trust: history.trust,
            projects: history.projects, supervisor: supervisor, settings: settings, clock: clock, chat: service,
            folders: history.folders, watcher: history.watcher, git: git)
        messages = MessageService(chat: service, attachments: attachments, recorder: git.recorder)
        externalTurns = ExternalTurns(chat: service, history: history, git: git, clock: clock)
        schedules = try await ScheduleService(
            store: ScheduleStore(database: core.database, preferences: core.preferences), sessions: sessions,
            chat: service,
            catalog: history.catalog, news: history.news, clock: clock, log: core.log)
        trash = TrashService(
            history: history, chat: service, schedules: schedules, undo: gitServices.undo,
            claudeHome: settings.claudeHome)
        externalPrompts = ExternalPrompts(
            chat: service, externalSessions: history.externalSessions, claudeHome: settings.claudeHome, clock: clock)

        try await pending.removeOldAttachments()
    }

    /// Forwards transcript and external process changes to the sessions, until its task is cancelled.
    package func run() async {
        await untilFirstReturns(
            {
                await service.follow(
                    transcripts: history.watcher.changedSessions, externalProcesses: history.externalSessions.changes)
            },
            {
                await history.retention.recoverDisplaced { earlier in
                    try await service.insert(earlier)
                    history.watcher.scanSoon()
                }
            })
    }
}
