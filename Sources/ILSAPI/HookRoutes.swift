import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for the hooks in settings files.
struct HookRoutes: Sendable {
    let hooks: HookEditor

    func add(to router: inout Router<Handler>) {
        router.add(Routes.hooks) { call, _ in
            try await hooks.list(scope: call.scope, projectID: call.projectID, revealing: call.reveals)
        }
        router.add(Routes.addHook) { call, hook in
            try await hooks.save(hook, replacing: nil, scope: call.scope, projectID: call.projectID)
        }
        router.add(Routes.updateHook) { call, hook in
            try await hooks.save(hook, replacing: call.id, scope: call.scope, projectID: call.projectID)
        }
        router.add(Routes.deleteHook) { call, _ in
            try await hooks.delete(call.id, scope: call.scope, projectID: call.projectID)
            return Deletion()
        }
    }
}
