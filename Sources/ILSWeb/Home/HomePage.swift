import HTTPServer
import ILSAlerts
import ILSGate
import ILSPresentation
import ILSShared

/// The dashboard.
struct HomePage {
    let overviews: OverviewSource
    let alerts: AlertService

    func show(_ call: Call) async throws -> HTTPResponse {
        let view = LiveView(
            list: .init(limit: 5, continuesAt: "/sessions"), setup: .dashboard, showsPlanLimits: true,
            zone: call.timeZone.identifier)
        let shell = try await Shell(title: "Home", place: .home, view: view, overviews: overviews)
        let (status, regions) = (shell.overview.status, shell.overview.ofSetup)
        let channels = try await alerts.settings()
        return shell.page {
            Tag.div(.class("hero"), .data("setup")) {
                Tag.h2 { status.name }
                Tag.p { status.claudeSummary }
            }
            if let notice = channels.offNotice {
                Component.banner(notice, tone: .warning) {
                    Tag.a(.class("button"), .href(channels.webhook == nil ? "/welcome" : "/alerts")) {
                        AlertWording.turnOn
                    }
                }
            }
            regions.first?.html ?? .empty
            shell.overview.extraHTML
            Component.newSessionButton()
            Component.sectionTitle(Phrase.recentSessions)
            shell.overview.listHTML
            Component.sectionTitle(Phrase.quickActions)
            quickActions
            Component.sectionTitle(Phrase.recentChanges)
            regions.last?.html ?? .empty
        }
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
