import HTTPServer
import ILSServices
import ILSShared

extension API {
    func addProjectRoutes(to router: inout Router<Handler>) {
        router.add(Routes.folders) { call, _ in
            try await services.folders.listing(of: call.text("path"), window: call.window())
        }
        router.add(Routes.projects) { call, _ in
            var page = Page(of: try await services.projects.all(), in: try call.window())
            page.items = await services.projects.descriptions.adding(to: page.items)
            return page
        }
        router.add(Routes.project) { call, _ in
            try await services.projects.details(of: call.id)
        }
        router.add(Routes.trustProject) { call, _ in try await services.projects.trust(call.id) }
        router.add(Routes.endTrust) { call, _ in
            try await services.sessions.endTrust(in: call.id)
            return Deletion()
        }
        router.add(Routes.trustedFolders) { call, _ in Page(of: try await services.trust.all(), in: try call.window()) }
        router.add(Routes.trustFolder) { _, request in try await services.sessions.trust(request.path) }
        router.add(Routes.gitStatus) { call, _ in try await services.git.status(of: call.id) }
        router.add(Routes.gitDiff) { call, _ in
            try await services.git.diff(of: call.text("path") ?? "", in: call.id, revealing: call.reveals)
        }
        router.add(Routes.gitCommit) { call, request in try await services.git.commit(request, in: call.id) }
        router.add(Routes.projectSessions) { call, _ in
            let filter = SessionFilter(projectId: try await services.projects.project(call.id).id)
            return try await services.sessions.list(filter, window: call.window(maximum: Self.sessionPageLimit))
        }
    }
}
