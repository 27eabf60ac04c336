import ClaudeCode
import ILSAccess
import ILSAlerts
import ILSCore
import ILSHistory
import ILSMachine
import ILSSetup
import ILSShared

/// Reports on the server as a whole, which takes something from most features.
package struct StatusService: Sendable {
    let settings: ServiceSettings
    let folder: DataFolder
    let claude: ClaudeService
    let indexer: Indexer
    let remote: RemoteService
    let alerts: AlertService
    let hook: HookService
    let keepAwake: KeepAwakeService
    let clock: any TimeSource
    let startedAt: Duration

    package func health() async -> Health {
        Health(version: settings.version, claudeVersion: await claude.status().version)
    }

    package func status() async -> ServerStatus {
        let (claude, home) = (await claude.status(), settings.claudeHome)
        var status = ServerStatus(
            connected: claude.version != nil, name: settings.name, version: settings.version,
            uptime: ((clock.uptime - startedAt) / .seconds(1)).rounded(),
            configPaths: ["ils": folder.path, "claude": home.folder, "settings": home.settingsFile])
        status.allowsBypass = settings.allowsBypass
        status.claudeVersion = claude.version
        status.minimumClaudeVersion = ClaudeVersion.minimum
        status.loggedIn = claude.isLoggedIn
        status.problem = claude.problem
        status.index = await indexer.status
        return status
    }

    /// How much of the checklist for remote use is done.
    package func readiness() async throws -> Readiness {
        Readiness(
            remote: try await remote.status(), alertsOn: try await alerts.settings().hasChannel,
            hook: await hook.status(), keepAwake: await keepAwake.status)
    }
}
