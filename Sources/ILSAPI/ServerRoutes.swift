import HTTPServer
import ILSAccess
import ILSCore
import ILSGate
import ILSHistory
import ILSServices
import ILSShared

/// Adds the routes for health, status, diagnostics, preferences, models, pairing and devices.
struct ServerRoutes: Sendable {
    let server: StatusService
    let revocation: DeviceRevocation
    let retention: TranscriptRetention
    let devices: DeviceService
    let pairing: PairingService
    let claude: ClaudeService

    func add(to router: inout Router<Handler>) {
        router.add(responding: Routes.health, isPublic: true) { _, _ in .json(await server.health()) }
        router.add(Routes.serverStatus) { _, _ in await server.status() }
        router.add(Routes.doctor) { call, _ in
            Page(of: await server.diagnoses(reachedAt: call.request.headers["host"]), in: try call.window())
        }
        router.add(Routes.preferences) { _, _ in await retention.preferences }
        router.add(Routes.updatePreferences) { _, change in try await retention.update(change) }
        router.add(Routes.models) { call, _ in Page(of: try await claude.models(), in: try call.window()) }

        router.add(Routes.pair, isPublic: true) { call, request in
            try await pairing.pair(request, from: call.clientAddress)
        }
        router.add(Routes.devices) { call, _ in
            Page(of: try await devices.all(askedBy: call.device), in: try call.window())
        }
        router.add(Routes.revokeDevice) { call, _ in
            try await revocation.revoke(call.id, askedBy: call.device)
            return Deletion()
        }
    }
}
