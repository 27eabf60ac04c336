import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for settings files, CLAUDE.md, effective settings and the settings history.
struct ConfigRoutes: Sendable {
    let config: ConfigService
    let history: ConfigHistoryService

    func add(to router: inout Router<Handler>) {
        for endpoint in [Routes.config, Routes.settings] {
            router.add(endpoint) { call, _ in
                try await config.settings(scope: call.scope, projectID: call.projectID, revealing: call.reveals)
            }
        }
        router.add(Routes.saveConfig) { call, update in try await config.saveSettings(update.placed(by: call)) }
        router.add(Routes.validateConfig) { call, update in try await config.validate(update.placed(by: call)) }
        router.add(Routes.effectiveSettings) { call, _ in
            try await config.effective(projectID: call.projectID, revealing: call.reveals)
        }
        router.add(Routes.removePermissionRule) { call, _ in
            try await config.removeRule(call.id, projectID: call.projectID)
            return Deletion()
        }
        router.add(Routes.instructions) { call, _ in
            try await config.instructions(scope: call.scope, projectID: call.projectID)
        }
        router.add(Routes.saveInstructions) { call, update in try await config.saveInstructions(update.placed(by: call))
        }

        router.add(Routes.configHistory) { call, _ in try await history.list(call.window()) }
        router.add(Routes.configChange) { call, _ in try await history.change(call.id, revealing: call.reveals) }
        router.add(Routes.undoConfigChange) { call, request in
            try await history.undo(call.id, overwriting: request.revision)
        }
    }
}

extension ConfigUpdate {
    /// Applies a scope given in the query. If it were ignored, a project's text would be saved to the user's file.
    fileprivate func placed(by call: Call) -> ConfigUpdate {
        var update = self
        update.scope = scope ?? call.scope
        update.projectId = projectId ?? call.projectID
        return update
    }
}
