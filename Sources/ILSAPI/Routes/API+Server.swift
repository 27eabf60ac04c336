import HTTPServer
import ILSServices
import ILSShared

extension API {
    func addServerRoutes(to router: inout Router<Handler>) {
        router.add(responding: Routes.health, isPublic: true) { _, _ in .json(await services.health()) }
        router.add(Routes.serverStatus) { _, _ in await services.status() }
        router.add(Routes.doctor) { call, _ in
            Page(of: await services.diagnoses(reachedAt: call.request.headers["host"]), in: try call.window())
        }
        router.add(Routes.preferences) { _, _ in await services.keeper.preferences }
        router.add(Routes.updatePreferences) { _, change in try await services.keeper.update(change) }
        router.add(Routes.models) { call, _ in Page(of: try await services.claude.models(), in: try call.window()) }

        router.add(Routes.pair, isPublic: true) { call, request in
            try await services.pairing.pair(request, from: call.clientAddress)
        }
        router.add(Routes.devices) { call, _ in
            Page(of: try await services.devices.all(askedBy: call.device), in: try call.window())
        }
        router.add(Routes.revokeDevice) { call, _ in
            try await services.revokeDevice(call.id, askedBy: call.device)
            return Deletion()
        }
    }
}
