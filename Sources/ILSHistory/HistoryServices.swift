import ClaudeCode
import HostSystem
import ILSCore

/// Builds the parts of this module: what is known about every session and project on the machine.
package struct HistoryServices: Sendable {
    package let catalog: SessionCatalog
    package let store: SessionStore
    package let news: SessionNews
    package let externalSessions: ExternalSessions
    package let indexer: Indexer
    package let library: TranscriptLibrary
    package let watcher: TranscriptWatcher
    package let retention: TranscriptRetention
    package let search: SearchService
    package let ledger: UsageLedger
    package let usage: UsageService
    package let planLimits: PlanLimitService
    package let trust: TrustService
    package let projects: ProjectService
    package let folders: FolderBrowser

    package init(core: CoreServices) async throws {
        news = SessionNews(clock: core.clock)
        let (claudeHome, log) = (core.settings.claudeHome, core.log)
        catalog = SessionCatalog(changes: core.changes)
        store = SessionStore(folder: core.folder, database: core.database, catalog: catalog)
        try await store.load()
        externalSessions = ExternalSessions(
            home: claudeHome, catalog: catalog, news: news, inherited: try await InheritedProcesses(in: core.database),
            clock: core.clock)

        trust = try await TrustService(
            database: core.database, settings: core.settings, changes: core.changes, log: log)
        projects = ProjectService(trust: trust, catalog: catalog, home: core.settings.home)
        folders = FolderBrowser(home: core.settings.home, claudeHome: claudeHome, projects: projects)

        let places = TranscriptFolders(
            claude: claudeHome.projectsFolder, kept: core.folder.keptTranscripts,
            erased: try await ErasedTranscripts(database: core.database))
        ledger = try await UsageLedger(path: core.folder.usageDatabase, log: log)
        indexer = try await Indexer(
            path: core.folder.indexDatabase, folders: places, catalog: catalog, ledger: ledger, log: log)
        library = TranscriptLibrary(folders: places, catalog: catalog, indexer: indexer)
        watcher = TranscriptWatcher(folders: places, catalog: catalog, indexer: indexer)
        retention = try await TranscriptRetention(library: library, database: core.database, log: log)
        search = SearchService(library: library, projects: projects)
        usage = UsageService(ledger: ledger, catalog: catalog)
        planLimits = try await PlanLimitService(
            claude: core.claude, preferences: core.preferences, changes: core.changes, clock: core.clock)
    }

    /// Follows the disk and the other `claude` processes until its task is cancelled.
    package func run() async {
        await untilFirstReturns({ await watcher.run() }, { await retention.run() }, { await externalSessions.run() })
    }
}
