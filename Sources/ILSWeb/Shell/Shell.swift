import HTTPServer
import ILSLinks
import ILSPresentation
import ILSShared

/// What surrounds every page of a paired browser: the sidebar, the bar and the banners.
struct Shell {
    let title: String
    var place: Place?
    let view: LiveView
    let overview: Overview

    init(title: String, place: Place? = nil, view: LiveView = LiveView(), overviews: OverviewSource) async throws {
        self.title = title
        self.place = place
        self.view = view
        overview = try await overviews.overview(of: view)
    }

    /// A page whose content scrolls under the bar.
    func page(actions: HTML = .empty, @HTMLBuilder content: () -> HTML) -> HTTPResponse {
        page(heading: Tag.h1 { title }, actions: actions) {
            Tag.div(.class("scroller")) { Tag.div(.class("column stack")) { content() } }
        }
    }

    func page(heading: HTML, actions: HTML = .empty, @HTMLBuilder body: () -> HTML) -> HTTPResponse {
        .document(title: title) {
            sidebar
            Tag.div(.class("scrim"), .data("closes-drawer"))
            Tag.main(
                .data("live", view.json), .data("machine", view.chat.flatMap { SessionAddress($0.sessionID).machineID })
            ) {
                bar(heading: heading, actions: actions)
                Tag.div(.id("offline"), .class("banner warning"), .role("status"), .flag("hidden")) {
                    Tag.p { Phrase.offline }
                    Tag.button(.class("button"), .data("reconnects")) { "Try now" }
                }
                overview.banners.html
                body()
                Tag.div(.id("toast"), .role("alert"))
                Shortcuts.dialog
            }
        }
    }

    private func bar(heading: HTML, actions: HTML) -> HTML {
        Tag.header(.class("bar")) {
            Tag.button(
                .class("icon-button"), .id("open-drawer"), .aria("label", "Menu"), .aria("controls", "sidebar"),
                .aria("expanded", "false")
            ) { Icon.menu.html }
            Tag.div(.class("heading")) { heading }
            overview.inbox.html
            actions
        }
    }

    private var sidebar: HTML {
        Tag.nav(.id("sidebar"), .aria("label", "Main")) {
            Tag.div(.class("brand")) {
                Tag.span(.class("wordmark")) { "ILS" }
                Tag.span(.id("connection"), .data("state", "connecting")) { "Connecting" }
                Tag.span(.class("server-name")) { overview.status.name }
            }
            Place.links(current: place)
            overview.sidebar.html
            Component.newSessionButton()
        }
    }
}
