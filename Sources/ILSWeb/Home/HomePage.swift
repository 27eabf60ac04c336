import HTTPServer
import ILSAlerts
import ILSChat
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// What needs the user, the way to start a task, and the dashboard below them.
struct HomePage {
    let overviews: OverviewSource
    let alerts: AlertService
    let sessions: SessionService
    let projects: ProjectService
    let retention: TranscriptRetention

    func show(_ call: Call) async throws -> HTTPResponse {
        let view = LiveView(
            list: .init(limit: 5, continuesAt: "/sessions"), isHome: true, machine: call.text("on"), setup: .dashboard,
            showsPlanLimits: true,
            zone: call.timeZone.identifier)
        let shell = try await Shell(title: "Home", place: .home, view: view, overviews: overviews)
        let (status, regions) = (shell.overview.status, shell.overview.ofSetup)
        let channels = try await alerts.settings()
        let question =
            await retention.hasChosen || !status.index.complete ? nil : await retention.preferences.keepingQuestion
        let composer = try await TaskComposer(
            projects: Array(projects.all().prefix(30)),
            last: sessions.list(SessionFilter(source: .ils), window: Window(limit: 1)).items.first,
            allowsBypass: status.allowsBypass, links: overviews.lists.links)
        return shell.page {
            if composer.isEmpty { Component.newSessionButton() } else { composer.html }
            overviews.lists.tabs(chosen: view.machine) { address("/", ["on": $0]) }
            shell.overview.attentionHTML
            if let notice = channels.offNotice {
                Component.banner(notice, tone: .warning) {
                    Tag.a(.class("button"), .href(channels.webhook == nil ? "/welcome" : "/alerts")) {
                        AlertWording.turnOn
                    }
                }
            }
            if let question { RetentionPage.question(question) }
            Component.sectionTitle(Phrase.recentSessions)
            shell.overview.listHTML
            Tag.div(.class("hero"), .data("setup")) {
                Tag.h2 { status.name }
                Tag.p { status.claudeSummary }
            }
            shell.overview.extraHTML
            regions.first?.html ?? .empty
            Component.sectionTitle(Phrase.quickActions)
            quickActions
            Component.sectionTitle(Phrase.recentChanges)
            regions.last?.html ?? .empty
        }
    }

    /// Also gives the sessions that are in it, which the recent ones leave out.
    static func attention(_ waiting: [Permission], from sessions: ShownLists) async throws -> (Region, Set<String>) {
        let (window, withCards) = (Window(limit: HomeSection.limit), Set(waiting.map(\.sessionId)))
        let sections = try await HomeSection.all(
            unread: sessions.list(HomeSection.unread, window: window).items,
            active: sessions.list(HomeSection.active, window: window).items, withCards: withCards)
        let heading = { (title: String) in Fragment(title, Component.sectionTitle(title)) }
        let cards = waiting.map { InboxPage.entry(for: $0) }
        let rows = sections.flatMap { [heading($0.title)] + $0.sessions.map(SessionList.card) }
        return (
            Region("attention", (cards.isEmpty ? [] : [heading(HomeSection.waitingTitle)] + cards) + rows),
            withCards.union(sections.flatMap(\.sessions).map(\.id))
        )
    }

    static func tiles(_ stats: Stats) -> Region {
        let tiles = stats.tiles.map { tile in
            let html = Tag.a(.class("tile"), .href(tile.id.link.address)) {
                Tag.span { "\(tile.title) " }
                Tag.strong { "\(Wording.number(tile.count)) " }
                if let detail = tile.detail { Tag.small { detail } }
            }
            return Fragment(tile.id.rawValue, html)
        }
        return Region("tiles", tiles)
    }

    static func changes(_ page: Page<ConfigChange>) -> Region {
        guard page.total > 0 else { return Region("changes") { Component.empty(.configHistory) } }
        let all = Tag.a(.class("button"), .href("/changes")) { "Settings history" }
        return Region(
            "changes", page.items.map { Fragment($0.id, $0.rowHTML) } + (page.hasMore ? [Fragment("more", all)] : []))
    }

    private var quickActions: HTML {
        Tag.div(.class("quick-actions")) {
            for action in QuickAction.all {
                Tag.a(.href(action.id.link.address)) {
                    action.id.link.icon.html
                    action.title
                }
            }
        }
    }
}

extension DashboardTarget {
    fileprivate var link: (address: String, icon: Icon) {
        switch self {
        case .projects: ("/projects", .folder)
        case .sessions: ("/sessions", .list)
        case .skills: ("/skills", .skill)
        case .skillSearch: ("/skills/discover", .skill)
        case .mcp: ("/mcp", .server)
        case .plugins: ("/plugins", .plug)
        case .marketplace: ("/plugins/browse", .plug)
        case .settings: ("/settings/file", .sliders)
        }
    }
}
