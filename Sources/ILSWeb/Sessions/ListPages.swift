import Foundation
import HTTPServer
import ILSChat
import ILSCore
import ILSGate
import ILSGit
import ILSPresentation
import ILSShared

/// The list of all sessions, and the trash.
struct ListPages {
    let overviews: OverviewSource
    let sessionService: SessionGateway
    let shipping: ShippingService
    let trashService: TrashService

    func sessions(_ call: Call) async throws -> HTTPResponse {
        let scope = call.text("show").flatMap(SessionScope.init) ?? .all
        var list = LiveView.List(filter: scope.filter, limit: try Self.limit(of: call))
        list.filter.search = call.text("search")
        list.selects = call.text("select") == nil ? nil : true
        let shell = try await Shell(
            title: "Sessions", place: .sessions, view: LiveView(list: list, machine: call.text("on")),
            overviews: overviews)
        let justDeleted = call.text("deleted").flatMap(Self.checked)
        let offer = await worktreeOffer(for: justDeleted ?? (call.text("done") == nil ? nil : call.text("session")))
        let menu = Component.menu("More") {
            Tag.a(
                .class("button"),
                .href(
                    address(
                        "/sessions",
                        ["show": scope.rawValue, "search": list.filter.search, "on": call.text("on"), "select": "true"])
                )
            ) { HomePhrase.select }
            Tag.a(.class("button"), .href("/trash")) { "Trash" }
            Tag.a(.class("button"), .href("/keeping")) { "Session retention" }
        }
        return shell.page(actions: menu) {
            if let justDeleted {
                Component.banner(Phrase.deleted, tone: .neutral) {
                    Component.postButton("Undo", to: "/sessions/\(justDeleted)/restore")
                }
            }
            if let undo = call.text("done").flatMap(SessionAction.init)?.undo,
                let id = call.text("session").flatMap(Self.checked)
            {
                Component.banner(undo.notice, tone: .neutral) {
                    Component.postButton("Undo", to: "/sessions/\(id)/\(undo.action.rawValue)")
                }
            }
            offer
            ComposerHTML.outbox
            toolbar(scope: scope, search: list.filter.search, machine: call.text("on"))
            shell.overview.listHTML
            if list.selects == true { selectionBar(archives: scope != .archived) }
        }
    }

    /// Does one thing to each ticked session. One that refuses is named, and does not stop the others.
    func actOnSelection(_ call: Call) async throws -> String {
        let action = call.request.form["action"].flatMap(SessionAction.init)
        var refusals: [String] = []
        for id in call.request.form.keys.compactMap(Self.checked) {
            do {
                if action == .delete { try await sessionService.delete(id) }
                if let change = action?.change { _ = try await sessionService.update(id, with: change) }
            } catch let problem as APIError {
                refusals.append("“\((try? await sessionService.session(id))?.title ?? id)”: \(problem.reason)")
            }
        }
        guard refusals.isEmpty else {
            throw APIError(.conflict, refusals.joined(separator: " ") + " The others are done.")
        }
        return "/sessions"
    }

    private func selectionBar(archives: Bool) -> HTML {
        let action = archives ? SessionAction.archive : .unarchive
        return Component.inReach {
            Tag.form(.id("selection"), .class("choices"), .post, .action("/sessions/selection")) {
                Tag.a(.class("button"), .href("/sessions")) { "Cancel" }
                Tag.button(.class("button"), .name("action"), .value(action.rawValue)) { action.label }
                Tag.button(
                    .class("button danger"), .name("action"), .value("delete"),
                    .data("confirm", HomePhrase.deleteSeveral)
                ) { "Delete" }
            }
        }
    }

    func trash(_ call: Call) async throws -> HTTPResponse {
        let view = LiveView(list: .init(filter: SessionFilter(deleted: true), limit: try Self.limit(of: call)))
        let shell = try await Shell(title: "Trash", place: .sessions, view: view, overviews: overviews)
        let isEmpty = try await overviews.lists.list(SessionFilter(deleted: true), window: Window(limit: 1)).total == 0
        return shell.page {
            shell.overview.listHTML
            if !isEmpty {
                Tag.div(.class("stack"), .data("setup")) {
                    for (label, isEverywhere) in [(TrashPhrase.empty, false), (TrashPhrase.emptyEverywhere, true)] {
                        Component.action(
                            label, "/trash/empty?everywhere=\(isEverywhere)", style: "danger wide",
                            confirmation: TrashPhrase.question(erasingClaudeFiles: isEverywhere))
                    }
                }
            }
        }
    }

    func emptyTrash(_ call: Call) async throws -> Outcome {
        let erasure = try await trashService.empty(erasingClaudeFiles: call.flag("everywhere"))
        return erasure.kept.isEmpty ? .reload : .show(Component.banner(erasure.summary, tone: .warning))
    }

    /// Offers to remove the worktree of a session that has just been deleted or archived.
    private func worktreeOffer(for sessionID: String?) async -> HTML {
        guard let sessionID, let session = try? await sessionService.session(sessionID, evenIfDeleted: true),
            session.isInWorktree == true, !session.isOnLinkedMachine,
            let status = try? await shipping.status(in: session),
            let removal = status.removal
        else { return .empty }
        return Tag.div(.class("stack"), .data("setup")) {
            Component.banner(ShipPhrase.worktreeRemains, tone: .neutral) {
                Component.action(
                    removal.label(for: status), address("\(session.page)/ship/\(removal.rawValue)", ["stays": "true"]),
                    confirmation: removal.confirmation(for: status))
            }
        }
    }

    private func toolbar(scope: SessionScope, search: String?, machine: String?) -> HTML {
        let link = { (choice: SessionScope, machine: String?) in
            address("/sessions", ["show": choice == .all ? nil : choice.rawValue, "search": search, "on": machine])
        }
        return HTML {
            Tag.form(.class("toolbar"), .role("search"), .action("/sessions")) {
                if let machine { Tag.input(.type("hidden"), .name("on"), .value(machine)) }
                if scope != .all { Tag.input(.type("hidden"), .name("show"), .value(scope.rawValue)) }
                Tag.input(
                    .type("search"), .name("search"), .value(search ?? ""), .aria("label", "Search"),
                    .placeholder(Phrase.sessionFilterPrompt))
                Tag.a(.class("icon-button primary"), .href("/sessions/new"), .aria("label", Phrase.newSession)) {
                    Icon.plus.html
                }
            }
            Component.tabs("Show", SessionScope.allCases.map { ($0.label, link($0, machine), $0 == scope) })
            overviews.lists.tabs(chosen: machine) { link(scope, $0) }
            if let search {
                Tag.a(.class("button"), .href(address("/search", ["q": search]))) { Phrase.searchMessagesInstead }
            }
        }
    }

    /// Nil unless the text is a `SessionAddress`.
    private static func checked(_ text: String) -> String? {
        text.split(separator: "@", omittingEmptySubsequences: false).allSatisfy { UUID(uuidString: String($0)) != nil }
            ? text.lowercased() : nil
    }

    static func limit(of call: Call) throws -> Int {
        try call.number("limit", in: 1...200_000) ?? SessionList.pageSize
    }
}
