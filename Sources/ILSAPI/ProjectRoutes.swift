import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSHistory
import ILSShared

/// Adds the routes for projects and their sessions, folder browsing, trust, and git status, diff and commit.
struct ProjectRoutes: Sendable {
    let sessions: SessionService
    let projects: ProjectService
    let trust: TrustService
    let folders: FolderBrowser
    let git: GitService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.folders) { call, _ in
            try await folders.listing(of: call.text("path"), window: call.window())
        }
        router.add(Routes.projects) { call, _ in
            var page = Page(of: try await projects.all(), in: try call.window())
            page.items = await projects.descriptions.adding(to: page.items)
            return page
        }
        router.add(Routes.project) { call, _ in
            try await projects.details(of: call.id)
        }
        router.add(Routes.trustProject) { call, _ in try await projects.trust(call.id) }
        router.add(Routes.endTrust) { call, _ in
            try await sessions.endTrust(in: call.id)
            return Deletion()
        }
        router.add(Routes.trustedFolders) { call, _ in Page(of: try await trust.all(), in: try call.window()) }
        router.add(Routes.trustFolder) { _, request in try await sessions.trust(request.path) }
        router.add(Routes.gitStatus) { call, _ in try await git.status(of: call.id) }
        router.add(Routes.gitDiff) { call, _ in
            try await git.diff(of: call.text("path") ?? "", in: call.id, revealing: call.reveals)
        }
        router.add(Routes.gitCommit) { call, request in try await git.commit(request, in: call.id) }
        router.add(Routes.projectSessions) { call, _ in
            let filter = SessionFilter(projectId: try await projects.project(call.id).id)
            return try await sessions.list(filter, window: call.window(maximum: API.sessionPageLimit))
        }
    }
}
