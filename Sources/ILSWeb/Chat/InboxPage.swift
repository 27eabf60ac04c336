import HTTPServer
import ILSGate
import ILSLinks
import ILSPresentation
import ILSShared

/// The pending approvals of all sessions.
struct InboxPage {
    let overviews: OverviewSource

    func show(_ call: Call) async throws -> HTTPResponse {
        let shell = try await Shell(
            title: "Inbox", view: LiveView(isInbox: true, machine: call.text("on")), overviews: overviews)
        return shell.page {
            overviews.lists.tabs(chosen: call.text("on")) { address("/inbox", ["on": $0]) }
            shell.overview.listHTML
        }
    }

    static func list(of waiting: [Permission]) -> Region {
        guard !waiting.isEmpty else { return Region("list") { Component.empty(.inbox) } }
        return Region("list", waiting.map(entry))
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

    static func entry(for permission: Permission) -> Fragment {
        let machineID = SessionAddress(permission.sessionId).machineID
        let html = Tag.div(.class("inbox-entry"), .data("machine", machineID)) {
            Tag.a(.class("title"), .href("/sessions/\(permission.sessionId)")) {
                Tag.code { Folder(path: permission.projectPath ?? "").name }
                " · \(Wording.facts(permission.machineName, permission.sessionTitle)) ›"
            }
            ApprovalCard(permission).html
        }
        return Fragment((machineID ?? "") + permission.requestId, html)
    }
}
