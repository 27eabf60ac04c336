import ILSPresentation
import ILSServices
import ILSShared

/// The regions of a page that follow the server's sessions and status, as opposed to one session's events.
struct Overview: Sendable {
    let status: ServerStatus
    let sidebar: Region
    let banners: Region
    private(set) var list: Region?
    private var ofSession: [Region] = []

    init(of view: LiveView, services: Services) async throws {
        status = await services.status()
        let recent = try await services.sessions.list(window: Window(limit: 20)).items
        sidebar = SessionList.sidebar(recent, current: view.chat?.sessionID)
        var banners = status.problem.map { [Fragment("claude", Component.banner($0, tone: .error))] } ?? []
        if let shown = view.list {
            var filter = SessionFilter(isDeleted: shown.isTrash)
            filter.search = shown.search
            let page = try await services.sessions.list(filter, window: Window(limit: max(1, shown.limit)))
            list = SessionList.cards(page, of: shown)
        }
        if let chat = view.chat {
            let session = try await services.sessions.session(chat.sessionID)
            ofSession = [ChatPage.heading(of: session), ChatPage.forkName(of: session)]
            if try await !services.projects.isTrusted(session.projectPath) {
                banners.append(Fragment("trust", ChatPage.trustBanner(for: session)))
            }
        }
        self.banners = Region("banners", banners)
    }

    var regions: [Region] { [sidebar, banners] + (list.map { [$0] } ?? []) + ofSession }
}
