import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared

/// The addresses for reviewing, undoing, checking and shipping a session's work.
extension WebApp {
    func addGitRoutes(to router: inout Router<Handler>) {
        let (sessions, chat, git) = (services.chat.sessions, services.chat.service, services.git)
        let changes = ChangesPage(overviews: overviews, sessions: gateway)
        let diff = DiffFragment(sessions: gateway, highlighter: services.machine.highlighter)
        let sheet = UndoSheet(sessions: gateway)
        router.page("/sessions/:id/changes", changes.show)
        router.page("/sessions/:id/changes/panel", changes.panel)
        router.page("/sessions/:id/changes/comments", changes.commentList)
        router.page("/sessions/:id/changes/diff", diff.show)
        router.page("/sessions/:id/rewind", sheet.preview)
        router.add("POST", "/sessions/:id/rewind", Handler(run: sheet.carryOut))

        let commands = ProjectCommandsPage(
            overviews: overviews, projects: services.history.projects, commands: git.commands)
        router.page("/projects/:id/commands", commands.show, submit: commands.save)
        ShipPage(overviews: overviews, sessions: sessions, chat: chat, git: git).addRoutes(to: &router)
        PullRequestCard(sessions: sessions, pullRequests: git.pullRequests).addRoutes(to: &router)
    }
}

extension ChangeQuery {
    /// An address with this query and some more fields.
    func address(of path: String, _ more: KeyValuePairs<String, String?> = [:]) -> String {
        let own = ILSWeb.address(path, ["since": since.rawValue, "messageId": messageId, "revision": revision])
        return own + ILSWeb.address("", more).replacing("?", with: "&")
    }
}
