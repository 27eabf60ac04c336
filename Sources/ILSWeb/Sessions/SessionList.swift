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
        guard !page.items.isEmpty else { return Region("list") { empty(list) } }
        let cards = page.items.map { Fragment($0.id, list.isTrash ? trashCard($0) : card($0)) }
        return Region("list", cards + (page.hasMore ? [Fragment("more", moreLink(list))] : []))
    }

    private static func card(_ session: Session) -> HTML {
        Tag.a(.class("card"), .href("/sessions/\(session.id)")) {
            summary(of: session, time: Wording.age(of: session.lastActiveAt))
            if let badge = session.status.badge { Tag.span(.class("badge \(badge.tone)")) { badge.label } }
        }
    }

    private static func trashCard(_ session: Session) -> HTML {
        Tag.div(.class("card")) {
            summary(of: session, time: "deleted \(Wording.age(of: session.deletedAt ?? session.lastActiveAt))")
            Component.postButton("Restore", to: "/sessions/\(session.id)/restore")
        }
    }

    private static func summary(of session: Session, time: String) -> HTML {
        let facts = [session.model, Wording.count(session.messageCount, "message"), time].compactMap { $0 }
        return Tag.span(.class("summary")) {
            Tag.span(.class("title")) { session.title }
            Tag.small {
                Tag.code { session.projectName ?? "" }
                facts.map { " · \($0)" }.joined()
            }
        }
    }

    private static func moreLink(_ list: LiveView.List) -> HTML {
        let search = list.search.map { "&search=\(PercentEncoding.encode($0))" } ?? ""
        let address = "\(list.isTrash ? "/trash" : "/sessions")?limit=\(min(list.limit, 100_000) + pageSize)\(search)"
        return Tag.a(.class("button"), .href(address)) { "Show more" }
    }

    private static func empty(_ list: LiveView.List) -> HTML {
        if list.isTrash {
            return Component.empty("The trash is empty", "Deleted sessions wait here until you restore them.")
        }
        if list.search != nil {
            return Component.empty("Nothing found", "No session has this in its name, first message or folder.")
        }
        return Component.empty("No sessions yet", "Start one in any folder of this machine.")
    }
}
