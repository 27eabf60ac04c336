import HTTPServer
import ILSGate

/// The addresses of a chat, of the parts that its scripts fetch, and of the pages beside it.
extension WebApp {
    func addChatRoutes(to router: inout Router<Handler>) {
        router.page("/sessions/:id", ChatPage(overviews: overviews, sessions: gateway).show)
        router.page("/sessions/:id/suggestions", SuggestionList(sessions: gateway).show)
        router.page("/sessions/:id/actions", MessageSheet(sessions: gateway).actions)
        let subagent = SubagentPage(overviews: overviews, sessions: gateway)
        router.page("/sessions/:id/subagent", subagent.show)
        router.page("/sessions/:id/subagent/steps", subagent.fragment)
        let context = ContextSheets(sessions: gateway)
        router.page("/sessions/:id/context", context.breakdown)
        router.add("POST", "/sessions/:id/aside", Handler(run: context.answer))
        let tasks = TaskPages(overviews: overviews, sessions: gateway)
        router.page("/sessions/:id/tasks", tasks.list)
        router.page("/sessions/:id/tasks/:name", tasks.output)
        router.page("/preview", PreviewPage(sessions: services.chat.sessions).show)
        router.page("/inbox", InboxPage(overviews: overviews).show)
        router.add("POST", "/colours", Handler(run: CodeHighlighting(highlighter: services.machine.highlighter).show))
    }
}
