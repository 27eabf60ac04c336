import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared

/// The addresses that list sessions, start one, or act on one as a whole.
extension WebApp {
    func addSessionRoutes(to router: inout Router<Handler>) {
        let lists = ListPages(
            overviews: overviews, sessionService: gateway, shipping: services.git.shipping,
            trashService: services.chat.trash)
        let new = NewSessionPage(
            overviews: overviews, sessions: services.chat.sessions,
            picker: FolderPicker(browser: services.history.folders),
            claude: services.core.claude)
        let settings = SessionSettingsPage(
            overviews: overviews, sessions: services.chat.sessions, claude: services.core.claude)
        let keeping = RetentionPage(overviews: overviews, retention: services.history.retention)
        router.page("/sessions", lists.sessions)
        router.redirecting("/sessions/selection", lists.actOnSelection)
        router.page("/trash", lists.trash)
        router.action("/trash/empty", lists.emptyTrash)
        router.page("/sessions/new", new.show)
        router.page("/folders", new.picker.folders)
        router.add("POST", "/sessions", Handler(run: new.submit))
        router.page("/sessions/:id/settings", settings.show)
        router.add("POST", "/sessions/:id/settings", Handler(run: settings.submit))
        router.page("/keeping", keeping.show)
        router.redirecting("/keeping", keeping.save)
        addActions(to: &router)
    }

    private func addActions(to router: inout Router<Handler>) {
        let (sessions, own) = (gateway, services.chat.sessions)
        let trust = TrustPages(overviews: overviews, sessions: services.chat.sessions, trust: services.history.trust)
        router.page("/trust", trust.list)
        router.redirecting("/trust/:id/end", trust.end)
        let fork = trust.asking { call in
            let request = ForkRequest(name: call.request.form["name"], atMessageId: call.request.form["at"])
            return .redirect(to: try await sessions.fork(call.id, request).page)
        }
        router.add("POST", "/sessions/:id/fork", fork)
        for (action, takesOver) in ["adopt": false, "take-over": true] {
            let adopt = trust.asking { .redirect(to: try await sessions.adopt($0.id, takingOver: takesOver).page) }
            router.add("POST", "/sessions/:id/\(action)", adopt)
        }
        router.redirecting("/sessions/:id/delete") { call in
            try await sessions.delete(call.id)
            return address("/sessions", ["deleted": call.id])
        }
        router.redirecting("/sessions/:id/rename") { call in
            try await sessions.update(call.id, with: SessionChange(name: call.posted("name"))).page
        }
        router.redirecting("/sessions/:id/restore") { try await sessions.restore($0.id).page }
        router.redirecting("/sessions/:id/release") { try await own.release($0.id).page + "?handed=back" }
        for action in SessionAction.allCases {
            guard let change = action.change else { continue }
            router.redirecting("/sessions/:id/\(action.rawValue)") { call in
                let session = try await sessions.update(call.id, with: change)
                return action.undo == nil
                    ? session.page : address("/sessions", ["done": action.rawValue, "session": session.id])
            }
        }
        router.redirecting("/sessions/:id/trust") { call in
            let session = try await own.session(call.id)
            _ = try await own.trust(session.projectPath)
            return session.page + "/changes"
        }
    }
}

extension Session {
    var page: String { "/sessions/\(id)" }
}
