import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared

/// The pending approvals of all sessions.
struct InboxPage {
    let overviews: OverviewSource

    func show(_ call: Call) async throws -> HTTPResponse {
        let shell = try await Shell(title: "Inbox", view: LiveView(isInbox: true), overviews: overviews)
        return shell.page { shell.overview.listHTML }
    }

    static func list(of waiting: [Permission]) -> Region {
        guard !waiting.isEmpty else { return Region("list") { Component.empty(.inbox) } }
        return Region("list", waiting.map { Fragment($0.requestId, entry(for: $0)) })
    }

    /// A chat shows its own approvals, and has little room, so there it appears only for those of other sessions.
    static func badge(for waiting: [Permission], inNeed: Set<String>, besides sessionID: String?) -> Region {
        let count = waiting.count { $0.sessionId != sessionID }
        return Region("inbox") {
            Tag.a(
                .class("icon-button"), .href("/inbox"),
                .aria("label", count == 0 ? "Inbox" : "Inbox, \(count) waiting"),
                .data("needs", "\(inNeed.count { $0 != sessionID })"), .data("shortcut", "i"),
                .flag("hidden", count == 0 && sessionID != nil)
            ) {
                Icon.inbox.html
                if count > 0 { Tag.span(.class("count")) { "\(count)" } }
            }
        }
    }

    /// The way to the next session that waits, once this one no longer does.
    static func next(among waiting: [Permission], after sessionID: String) -> Region {
        Region("next") {
            if let next = waiting.first, !waiting.contains(where: { $0.sessionId == sessionID }) {
                Tag.a(.class("button"), .href(address("/sessions/\(next.sessionId)", ["card": next.requestId]))) {
                    Tag.span(.class("title")) { HomePhrase.next(next.sessionTitle ?? "") }
                    Component.badge("Waiting", tone: .warning)
                }
            }
        }
    }

    static func entry(for permission: Permission) -> HTML {
        Tag.div(.class("inbox-entry")) {
            Tag.a(.class("title"), .href("/sessions/\(permission.sessionId)")) {
                Tag.code { Folder(path: permission.projectPath ?? "").name }
                " · \(permission.sessionTitle ?? "") ›"
            }
            ApprovalCard(permission).html
        }
    }
}
