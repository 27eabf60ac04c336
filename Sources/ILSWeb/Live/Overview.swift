import ILSChat
import ILSCore
import ILSHistory
import ILSLinks
import ILSPresentation
import ILSServices
import ILSSetup
import ILSShared

/// The regions of a page that follow the server's sessions and status, as opposed to one session's events.
struct Overview: Sendable {
    let status: ServerStatus
    let sidebar: Region
    let banners: Region
    let inbox: Region
    let ofSetup: [Region]
    /// The plan's limits on a page that shows them, or a chat's schedules.
    private var extra: Region?
    private var list: Region?
    /// What needs the user: on Home all of it, and in a chat the next session that waits.
    private var attention: Region?
    private var ofSession: [Region] = []

    fileprivate init(of view: LiveView, from source: OverviewSource) async throws {
        status = await source.server.status()
        let recent = try await source.lists.list(window: Window(limit: 20)).items
        sidebar = SessionList.sidebar(recent, current: view.chat?.sessionID)
        ofSetup =
            try await view.setup?.regions(
                dashboard: source.dashboard, history: source.settingsHistory, jobs: source.jobs) ?? []

        var banners = Self.claudeBanner(status).map { [Fragment("claude", $0)] } ?? []
        var chosen = source.lists
        chosen.only = view.machine
        let waiting = source.lists.waiting
        let chosenWaiting = waiting.filter { view.machine ?? $0.machineId == $0.machineId }
        var above: Set<String> = []
        if view.isHome == true { (attention, above) = try await HomePage.attention(chosenWaiting, from: chosen) }
        if let shown = view.list { list = try await SessionList.region(shown, without: above, from: chosen) }
        inbox = InboxPage.badge(for: waiting, inNeed: source.lists.inNeed, besides: view.chat?.sessionID)
        if view.isInbox == true { list = InboxPage.list(of: chosenWaiting) }
        if view.listsSchedules == true { list = ScheduleList.region(await source.schedules.list(), in: view.timeZone) }
        if view.showsPlanLimits == true { extra = source.planLimits.current().region(in: view.timeZone) }
        if let chat = view.chat {
            extra = ScheduleList.chatRegion(await source.schedules.list(sessionID: chat.sessionID), in: view.timeZone)
            attention = InboxPage.next(among: waiting, after: chat.sessionID)
            let machineID = SessionAddress(chat.sessionID).machineID
            if let machineID { banners = source.lists.banners(of: machineID) }
            do {
                ofSession = ChatFrame(session: try await source.sessions.session(chat.sessionID)).regions
            } catch let error as APIError where machineID != nil {
                if banners.isEmpty { banners = [Fragment("session", Component.banner(error))] }
            }
        } else if let progress = status.index.progress {
            banners.append(Fragment("index", Self.banner(progress)))
        }
        if view.list != nil || view.isInbox == true { banners += source.lists.banners(of: view.machine) }
        self.banners = Region("banners", banners)
    }

    /// The sessions or the approvals that the page lists, if any.
    var listHTML: HTML { list?.html ?? .empty }

    var extraHTML: HTML { extra?.html ?? .empty }

    var attentionHTML: HTML { attention?.html ?? .empty }
    @HTMLBuilder var aboveComposer: HTML {
        attentionHTML
        extraHTML
    }
    var regions: [Region] {
        [sidebar, banners, inbox] + [list, extra, attention].compactMap(\.self) + ofSession + ofSetup
    }

    private static func claudeBanner(_ status: ServerStatus) -> HTML? {
        status.problem.map { problem in
            Component.banner(problem, tone: .error) {
                if status.loggedIn == false { Component.newTerminalButton(LoginPhrase.logIn, ["logsIn": "true"]) }
            }
        }
    }

    private static func banner(_ progress: (text: String, fraction: Double)) -> HTML {
        Component.banner(progress.text, tone: .neutral) {
            Tag.progress(
                .value("\(Int(progress.fraction * 100))"), .attribute("max", "100"), .aria("label", "History read"))
        }
    }
}
/// Loads overviews. Every page holds one, so it is a class.
final class OverviewSource: Sendable {
    fileprivate let server: StatusService
    fileprivate let sessions: SessionGateway
    let lists: ShownLists
    fileprivate let dashboard: DashboardService
    fileprivate let settingsHistory: ConfigHistoryService
    fileprivate let jobs: RunningJobs
    fileprivate let schedules: ScheduleService
    fileprivate let planLimits: PlanLimitService

    init(
        server: StatusService, sessions: SessionGateway, lists: ShownLists, dashboard: DashboardService,
        settingsHistory: ConfigHistoryService, jobs: RunningJobs, schedules: ScheduleService,
        planLimits: PlanLimitService
    ) {
        (self.schedules, self.planLimits) = (schedules, planLimits)
        (self.server, self.sessions, self.lists) = (server, sessions, lists)
        (self.dashboard, self.settingsHistory, self.jobs) = (dashboard, settingsHistory, jobs)
    }

    func overview(of view: LiveView) async throws -> Overview { try await Overview(of: view, from: self) }
}
