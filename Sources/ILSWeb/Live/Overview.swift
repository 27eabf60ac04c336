import ILSPresentation
import ILSServices
import ILSShared

/// The regions of a page that follow the server's sessions and status, as opposed to one session's events.
struct Overview: Sendable {
    let status: ServerStatus
    let sidebar: Region
    let banners: Region
    let inbox: Region
    let ofSetup: [Region]
    private var list: Region?
    private var ofSession: [Region] = []

    init(of view: LiveView, services: Services) async throws {
        status = await services.status()
        let recent = try await services.sessions.list(window: Window(limit: 20)).items
        sidebar = SessionList.sidebar(recent, current: view.chat?.sessionID)
        ofSetup = try await view.setup?.regions(from: services) ?? []
        var banners = status.problem.map { [Fragment("claude", Component.banner($0, tone: .error))] } ?? []
        if let shown = view.list { list = try await SessionList.region(shown, from: services.sessions) }
        let waiting = services.chat.waitingPermissions
        inbox = InboxPage.badge(for: waiting, besides: view.chat?.sessionID)
        if view.isInbox == true { list = InboxPage.list(of: waiting) }
        if let chat = view.chat {
            let session = try await services.sessions.session(chat.sessionID)
            ofSession = ChatFrame(session: session).regions
        } else if let progress = status.index.progress {
            banners.append(Fragment("index", Self.banner(progress)))
        }
        self.banners = Region("banners", banners)
    }

    /// The sessions or the approvals that the page lists, if any.
    var listHTML: HTML { list?.html ?? .empty }

    var regions: [Region] { [sidebar, banners, inbox] + (list.map { [$0] } ?? []) + ofSession + ofSetup }

    private static func banner(_ progress: (text: String, fraction: Double)) -> HTML {
        Component.banner(progress.text, tone: .neutral) {
            Tag.progress(
                .value("\(Int(progress.fraction * 100))"), .attribute("max", "100"), .aria("label", "History read"))
        }
    }
}
