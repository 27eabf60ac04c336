import HostSystem

/// Builds the parts of this module. Only the other modules' `…Services` types take it whole.
package struct CoreServices: Sendable {
    package let settings: ServiceSettings
    package let folder: DataFolder
    package let log: Log
    package let clock: any TimeSource
    package let database: StateDatabase
    package let preferences: StoredPreferences
    package let claude: ClaudeService
    package let children: ChildProcesses
    package let http: HTTPClient
    /// Posted when anything that a list or the dashboard shows has changed.
    package let changes = ChangeSignal()

    /// Opens `state.db`, and changes nothing else, so a command can use it beside a running server.
    package init(in folder: DataFolder, settings: ServiceSettings, log: Log, clock: any TimeSource) async throws {
        (self.folder, self.settings, self.log, self.clock) = (folder, settings, log, clock)
        database = try await StateDatabase(in: folder, log: log)
        preferences = StoredPreferences(database: database)
        claude = ClaudeService(settings: settings, emptyFolder: folder.emptyFolder)
        children = ChildProcesses(database: database)
        http = HTTPClient(settings: settings, folder: folder)
    }

    /// The caller must be the data folder's only server.
    package func cleanUpAfterLastRun() async throws {
        try await children.endLeftovers()
        await offload { Files.discard(folder.scratch) }
    }
}
