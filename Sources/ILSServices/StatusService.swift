import ClaudeCode
import ILSAccess
import ILSAlerts
import ILSChat
import ILSCore
import ILSHistory
import ILSMachine
import ILSPresentation
import ILSSetup
import ILSShared

/// Reports on the server as a whole, which takes something from most features.
package struct StatusService: Sendable {
    let settings: ServiceSettings
    let folder: DataFolder
    let claude: ClaudeService
    let indexer: Indexer
    let chat: ChatService
    let remote: RemoteService
    let alerts: AlertService
    let work: WorkCounter
    let machineID: String
    let hook: HookService
    let keepAwake: KeepAwakeService
    let doctor: Doctor
    let permissions: MacPermissions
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
        status.sessionsInNeed = chat.sessionsInNeed.count
        (status.work, status.machineId) = (work.summary, machineID)
        status.hasPushKey = await alerts.apns.hasKey()
        status.index = await indexer.status
        return status
    }

    /// How much of the checklist for remote use is done.
    package func readiness() async throws -> Readiness {
        let channels = try await alerts.settings()
        var readiness = Readiness(
            remote: try await remote.status(), alertsOn: channels.hasChannel, hook: await hook.status(),
            keepAwake: await keepAwake.status)
        (readiness.alertsConfirmed, readiness.permissions) = (channels.isConfirmed, await permissionChecks())
        return readiness
    }

    /// All of doctor's checks. `address` is the one at which the client has reached the server.
    package func diagnoses(reachedAt address: String?) async -> [Diagnosis] {
        await doctor.examine(server: serverChecks(reachedAt: address))
    }

    /// Those of doctor's checks that only the running server can make.
    package func serverChecks(reachedAt address: String?) async -> [Diagnosis] {
        let port = Diagnosis("port", "Port", detail: "ILS answers at \(address ?? "this address").")
        let ways = (try? await remote.status()).map(DoctorWording.checks) ?? []
        return await [port] + ways + [DoctorWording.check(of: try? alerts.settings())] + permissionChecks()
    }

    package func permissionChecks() async -> [Diagnosis] {
        await permissions.checks(listensOnNetwork: remote.addresses.listener?.isLoopback == false)
    }
}
