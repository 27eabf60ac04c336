import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// All features of a running server. A class, since every route holds it: as a value it is tens of kilobytes.
package final class Services: Sendable {
    package let settings: ServiceSettings
    package let devices: DeviceService
    package let pairing: PairingService
    package let claude: ClaudeService
    package let projects: ProjectService
    package let trust: TrustService
    package let folders: FolderBrowser
    package let sessions: SessionService
    package let chat: ChatService
    package let history: HistoryService
    package let search: SearchService
    package let usage: UsageService
    package let git: GitService
    package let highlighter: Highlighter
    package let keeper: TranscriptKeeper
    package let setup: SetupServices
    package let terminals: TerminalServices
    package let away: AwayServices
    package let host: HostServices
    /// Posted when anything that a list of sessions or projects shows has changed.
    package let changes = ChangeSignal()
    /// Tells this installation from others on the same host.
    package let installationID: String

    let folder: DataFolder
    private let database: StateDatabase
    private let indexer: Indexer
    private let log: Log
    private let background: Task<Void, Never>
    private let configPaths: [String: String]
    private let startedAt = ContinuousClock.now

    /// Also clears up after an earlier run that crashed, so the caller must be the folder's only server.
    package init(in folder: DataFolder, settings: ServiceSettings, log: Log) async throws {
        let claudeHome = settings.claudeHome
        (self.settings, self.folder, self.log) = (settings, folder, log)
        configPaths = ["ils": folder.path, "claude": claudeHome.folder, "settings": claudeHome.settingsFile]
        database = try await StateDatabase(in: folder, log: log)
        installationID = try await database.query("SELECT id FROM installation") { $0.string(0) }.joined()
        devices = DeviceService(database: database)
        pairing = PairingService(devices: devices)
        await offload { Files.discard(folder.scratch) }
        claude = ClaudeService(settings: settings, emptyFolder: folder.emptyFolder)
        let inspector = SetupInspector(claude: claude, folder: folder, settings: settings, changes: changes)
        let recorder = ChangeRecorder(folder: folder, database: database, home: claudeHome, changes: changes)
        trust = try await TrustService(database: database, settings: settings, changes: changes, log: log)
        let catalog = SessionCatalog(changes: changes)
        projects = ProjectService(trust: trust, catalog: catalog)
        folders = FolderBrowser(home: settings.home, claudeHome: claudeHome, projects: projects)

        let places = TranscriptFolders(claude: claudeHome.projectsFolder, kept: folder.keptTranscripts)
        indexer = try await Indexer(path: folder.indexDatabase, folders: places, catalog: catalog, log: log)
        let library = TranscriptLibrary(folders: places, catalog: catalog, indexer: indexer)
        let follower = DiskFollower(folders: places, catalog: catalog, indexer: indexer)
        search = SearchService(library: library, projects: projects)
        usage = UsageService(library: library)
        git = GitService(settings: settings, projects: projects, trust: trust)
        highlighter = Highlighter(settings: settings)
        keeper = try await TranscriptKeeper(library: library, database: database, log: log)

        let news = SessionNews()
        let context = ChatContext(
            folder: folder, settings: settings, claude: claude, claudeHome: claudeHome, library: library,
            keeper: keeper,
            desk: Desk(home: claudeHome, catalog: catalog, news: news), projects: projects, trust: trust,
            recordServerDecision: { decision, name, path in
                let project = await offload { ProjectFolder(path, home: settings.home) }
                try await recorder.record(decision, onServer: name, in: project)
            },
            store: SessionStore(database: database, catalog: catalog),
            held: HeldMessages(database: database, attachments: AttachmentStore(folder: folder.attachments)),
            pool: ProcessPool(limit: settings.processLimit, database: database), news: news, log: log)
        try await Self.takeOverFromLastRun(context)
        chat = ChatService(context: context)
        history = HistoryService(chat: chat, attachments: context.held.attachments)
        sessions = SessionService(context: context, chat: chat, folders: folders, follower: follower, git: git)
        background = Task { [chat] in
            await untilFirstReturns(
                { await follower.run() }, { await context.keeper.run() }, { await context.desk.run() },
                {
                    await context.keeper.recoverDisplaced { earlier in
                        try await chat.insert(earlier)
                        follower.scanSoon()
                    }
                },
                { await chat.follow(transcripts: follower.changedSessions) })
        }
        setup = await SetupServices(
            SetupContext(
                folder: folder, settings: settings, database: database, claude: claude, claudeHome: claudeHome,
                inspector: inspector, recorder: recorder, projects: projects, trust: trust, sessions: sessions,
                chat: chat, changes: changes, log: log))
        terminals = await TerminalServices(context: context, sessions: sessions, folders: folders, devices: devices)
        away = AwayServices(context: context, database: database, chat: chat, recorder: recorder, inspector: inspector)
        try await endWhatRevokedDevicesMade(devices: devices, terminals: terminals, alerts: away.alerts, log: log)
        try await devices.announceNew { [away] device in
            try await recorder.add(nil, to: ChangeDraft(.devices, "Added the device \(device.name)", path: ""))
            try await away.alerts.announce(newDevice: device)
        }
        host = try await HostServices(context: context, database: database, away: away)
    }

    /// Returns once its streams, terminals, pairing codes and alerts have ended too.
    package func revokeDevice(_ id: String, askedBy asker: Device?) async throws {
        try await devices.revoke(id, askedBy: asker)
        try await endWhatRevokedDevicesMade(devices: devices, terminals: terminals, alerts: away.alerts, log: log)
    }

    package func health() async -> Health {
        Health(version: settings.version, claudeVersion: await claude.status().version)
    }

    package func status() async -> ServerStatus {
        let claude = await claude.status()
        var status = ServerStatus(
            connected: claude.version != nil, name: settings.name, version: settings.version,
            uptime: (startedAt.duration(to: .now) / .seconds(1)).rounded(), configPaths: configPaths)
        status.allowsBypass = settings.allowsBypass
        status.claudeVersion = claude.version
        status.minimumClaudeVersion = ClaudeVersion.minimum
        status.loggedIn = claude.isLoggedIn
        status.problem = claude.problem
        status.index = await indexer.status
        return status
    }

    /// Call it last, after the chats and the HTTP server have stopped.
    package func close() async {
        await host.close()
        await away.close()
        await terminals.close()
        background.cancel()
        await background.value
        await indexer.close()
        await setup.close()
        await database.close()
    }

    private static func takeOverFromLastRun(_ context: ChatContext) async throws {
        try await context.pool.endLeftovers()
        try await context.store.load()
        try await context.held.removeOldAttachments()
        await offload { Files.removeAll(in: context.folder.rewoundFiles, olderThan: 30 * 86400) }
    }
}

/// It goes by which devices are left, so it also covers those that were revoked while no server ran.
private func endWhatRevokedDevicesMade(
    devices: DeviceService, terminals: TerminalServices, alerts: AlertService, log: Log
) async throws {
    try await alerts.removeWebhook(unlessSetByOneOf: Set(devices.all().map(\.id)))
    // A tmux that has been uninstalled must not keep the server from starting.
    do { try await terminals.closeThoseOfRevokedDevices() } catch { log.error("terminal.revoke", error) }
}
