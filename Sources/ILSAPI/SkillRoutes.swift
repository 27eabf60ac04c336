import HTTPServer
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for managing, searching and installing skills, and for the GitHub token.
struct SkillRoutes: Sendable {
    let skills: SkillService
    let skillSearch: SkillSearch
    let skillInstaller: SkillInstaller
    let gitHub: GitHub

    func add(to router: inout Router<Handler>) {
        router.add(Routes.skills) { call, _ in
            try await skills.list(search: call.text("search"), projectID: call.projectID, window: call.window())
        }
        router.add(Routes.createSkill) { _, request in try await skills.create(request) }
        router.add(Routes.skill) { call, _ in try await skills.skill(call.name, projectID: call.projectID) }
        router.add(Routes.updateSkill) { call, update in
            try await skills.update(call.name, projectID: call.projectID, with: update)
        }
        router.add(Routes.deleteSkill) { call, _ in
            try await skills.delete(call.name, projectID: call.projectID)
            return Deletion()
        }
        router.addSwitch(on: Routes.enableSkill, off: Routes.disableSkill) { call, isEnabled in
            try await skills.setEnabled(isEnabled, call.name, projectID: call.projectID)
        }

        router.add(Routes.searchSkills) { call, _ in
            let window = try call.window(maximum: 100, usual: 20)
            return try await skillSearch.search(
                call.text("q") ?? "", page: window.offset / window.limit + 1, limit: window.limit)
        }
        router.add(Routes.previewSkill) { _, request in try await skillInstaller.preview(request) }
        router.add(Routes.installSkill) { _, request in try await skillInstaller.install(request) }
        router.add(Routes.gitHubAccess) { _, _ in try await gitHub.access() }
        router.add(Routes.saveGitHubToken) { _, request in try await gitHub.saveToken(request.token) }
        router.add(Routes.deleteGitHubToken) { _, _ in try await gitHub.saveToken(nil) }
    }
}
