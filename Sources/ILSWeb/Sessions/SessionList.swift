import HTTPServer
import ILSPresentation
import ILSShared

/// Sessions as the sidebar's links and as cards.
enum SessionList {
    static let pageSize = 50

    static func sidebar(_ sessions: [Session], current: String?) -> Region {
        Region(
            "sidebar",
            sessions.map { session in
                Fragment(
                    session.id,
                    Tag.a(.href("/sessions/\(session.id)"), .aria("current", session.id == current ? "page" : nil)) {
                        Tag.span(.class("title")) { session.title }
                        if let badge = session.status.badge {
                            Tag.span(.class("dot \(badge.tone)"), .role("img"), .aria("label", badge.label))
                        }
                        Tag.small { session.projectName ?? "" }
                    })
            })
    }

    static func cards(_ page: Page<Session>, of list: LiveView.List) -> Region {
        guard !page.items.isEmpty else {
            return Region("list") { Component.empty(.sessions(isTrash: list.isTrash, isSearch: list.search != nil)) }
        }
        let cards = page.items.map { Fragment($0.id, list.isTrash ? trashCard($0) : card($0)) }
        return Region("list", cards + (page.hasMore ? [Fragment("more", moreLink(list))] : []))
    }

    private static func card(_ session: Session) -> HTML {
        Tag.a(.class("card"), .href("/sessions/\(session.id)")) {
            summary(of: session)
            if let badge = session.status.badge { Tag.span(.class("badge \(badge.tone)")) { badge.label } }
        }
    }

    private static func trashCard(_ session: Session) -> HTML {
        Tag.div(.class("card")) {
            summary(of: session)
            Component.postButton("Restore", to: "/sessions/\(session.id)/restore")
        }
    }

    private static func summary(of session: Session) -> HTML {
        Tag.span(.class("summary")) {
            Tag.span(.class("title")) { session.title }
            Tag.small {
                Tag.code { session.projectName ?? "" }
                " · \(session.listDetails)"
            }
        }
    }

    private static func moreLink(_ list: LiveView.List) -> HTML {
        let search = list.search.map { "&search=\(PercentEncoding.encode($0))" } ?? ""
        let address = "\(list.isTrash ? "/trash" : "/sessions")?limit=\(min(list.limit, 100_000) + pageSize)\(search)"
        return Tag.a(.class("button"), .href(address)) { "Show more" }
    }
}
