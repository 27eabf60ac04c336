import HTTPServer
import ILSGate

/// The addresses of a chat, of the parts that its scripts fetch, and of the pages beside it.
extension WebApp {
    func addChatRoutes(to router: inout Router<Handler>) {
        let sheet = MessageSheet(
            sessions: services.chat.sessions, messages: services.chat.messages)
        let subagent = SubagentPage(
            overviews: overviews, sessions: services.chat.sessions, messages: services.chat.messages)
        router.page(
            "/sessions/:id",
            ChatPage(
                overviews: overviews, sessions: services.chat.sessions, chat: services.chat.service,
                messages: services.chat.messages
            ).show)
        router.page(
            "/sessions/:id/suggestions",
            SuggestionList(
                sessions: services.chat.sessions, chat: services.chat.service, claude: services.core.claude,
                serverSettings: services.core.settings
            ).show)
        router.page("/sessions/:id/actions", sheet.actions)
        router.page("/sessions/:id/subagent", subagent.show)
        router.page("/sessions/:id/subagent/steps", subagent.fragment)
        let context = ContextSheets(chat: services.chat.service)
        router.page("/sessions/:id/context", context.breakdown)
        router.add("POST", "/sessions/:id/aside", Handler(run: context.answer))
        let tasks = TaskPages(overviews: overviews, chat: services.chat.service)
        router.page("/sessions/:id/tasks", tasks.list)
        router.page("/sessions/:id/tasks/:name", tasks.output)
        router.page("/preview", PreviewPage(sessions: services.chat.sessions).show)
        router.page("/inbox", InboxPage(overviews: overviews).show)
        router.add("POST", "/colours", Handler(run: CodeHighlighting(highlighter: services.machine.highlighter).show))
    }
}
