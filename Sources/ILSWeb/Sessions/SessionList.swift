import ILSChat
import ILSPresentation
import ILSShared

/// Sessions as the sidebar's links and as cards.
enum SessionList {
    static let pageSize = 50

    static func sidebar(_ sessions: [Session], current: String?) -> Region {
        Region("sidebar", sessions.map { Fragment($0.id, link(to: $0, isCurrent: $0.id == current)) })
    }

    static func region(_ list: LiveView.List, without above: Set<String>, from sessions: ShownLists) async throws
        -> Region
    {
        let page = try await sessions.list(list.filter, window: Window(limit: max(1, list.limit) + above.count))
        guard !page.items.isEmpty else { return Region("list") { Component.empty(.sessions(list.filter)) } }
        let pinned = try await pinned(above: list, from: sessions)
        let others = page.items.filter { session in !pinned.contains { $0.id == session.id } }
        var fragments = (pinned + others).filter { !above.contains($0.id) }.map(list.selects == true ? checkbox : card)
        if page.hasMore { fragments.append(Fragment("more-\(list.limit)", moreLink(list, total: page.total))) }
        return Region("list", fragments)
    }

    /// Pinned sessions come first only in an unfiltered list. A list that continues on another page shows only a few.
    private static func pinned(above list: LiveView.List, from sessions: ShownLists) async throws -> [Session] {
        guard list.filter == SessionFilter() else { return [] }
        let window = Window(limit: list.continuesAt == nil ? pageSize : 3)
        return try await sessions.list(SessionFilter(pinned: true), window: window).items
    }

    private static func link(to session: Session, isCurrent: Bool) -> HTML {
        Tag.a(.href(session.page), .aria("current", isCurrent ? "page" : nil)) {
            Tag.span(.class("title")) { session.title }
            if session.isUnread == true, !isCurrent {
                unreadDot
            } else if let badge = session.badge, badge.tone != .neutral {
                Tag.span(.class("dot \(badge.tone)"), .role("img"), .aria("label", badge.label))
            }
            Tag.small { Wording.facts(session.projectName, session.machineName) }
        }
    }

    private static let unreadDot = Tag.span(.class("dot unread"), .role("img"), .aria("label", "Unread"))

    private static func checkbox(_ session: Session) -> Fragment {
        Fragment(
            session.id,
            Tag.label(.class("card")) {
                Tag.input(.type("checkbox"), .name(session.id), .attribute("form", "selection"))
                summary(of: session)
            })
    }

    static func card(_ session: Session) -> Fragment {
        let html =
            if session.deletedAt == nil {
                Tag.a(.class("card"), .href(session.page)) { summary(of: session) }
            } else {
                Tag.div(.class("card")) {
                    summary(of: session)
                    Component.postButton("Restore", to: "\(session.page)/restore")
                }
            }
        return Fragment(session.id, html)
    }

    private static func summary(of session: Session) -> HTML {
        Tag.span(.class("summary")) {
            Tag.span(.class("headline")) {
                if session.isUnread == true { unreadDot }
                if session.pinned { Tag.span(.class("pin"), .role("img"), .aria("label", "Pinned")) { Icon.pin.html } }
                Tag.span(.class("title"), .attribute("dir", "auto")) { session.title }
                if session.isReadOnly {
                    Tag.span(
                        .class("lock"), .role("img"), .aria("label", Phrase.readOnlyMark),
                        .attribute("title", Phrase.readOnlyMark)
                    ) { Icon.lock.html }
                }
                if let badge = session.badge { Component.badge(badge.label, tone: badge.tone) }
            }
            if let news = session.news { Tag.span(.class("news"), .attribute("dir", "auto")) { news } }
            Tag.small {
                Tag.code { session.projectName ?? "" }
                " · \(session.listDetails)"
            }
            if session.runBadge != nil || session.unreadChanges != nil {
                Tag.span(.class("item-facts")) {
                    if let changes = session.unreadChanges { Component.badge(changes) }
                    if let badge = session.runBadge { Component.badge(badge) }
                }
            }
        }
    }

    private static func moreLink(_ list: LiveView.List, total: Int) -> HTML {
        if let page = list.continuesAt {
            return Tag.a(.class("button"), .href(page)) { "All \(Wording.count(total, "session"))" }
        }
        return Tag.button(.class("button"), .data("extends-list", "\(min(list.limit, 100_000) + pageSize)")) {
            Phrase.showMore
        }
    }
}
