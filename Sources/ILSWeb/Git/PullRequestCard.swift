import HTTPServer
import ILSChat
import ILSGate
import ILSGit
import ILSPresentation
import ILSShared

/// The pull request on the Ship page. It is loaded after the page, since it waits for GitHub.
struct PullRequestCard {
    let sessions: SessionService
    let pullRequests: PullRequestService

    static func loader(in session: Session) -> HTML {
        Tag.button(.class("button"), .data("loads", "\(session.page)/pull-request"), .data("when-seen")) {
            "Look for a pull request"
        }
    }

    func addRoutes(to router: inout Router<Handler>) {
        router.page("/sessions/:id/pull-request", show) { call in
            let request = NewPullRequest(title: call.posted("title"), body: nil, isDraft: nil)
            _ = try await pullRequests.create(request, in: sessions.session(call.id))
            return .reload
        }
        router.action("/sessions/:id/pull-request/merge") { call in
            let request = PullRequestMerge(method: .init(rawValue: call.posted("method")), head: call.text("head"))
            _ = try await pullRequests.merge(request, in: sessions.session(call.id))
            return .reload
        }
        router.action("/sessions/:id/pull-request/send") { call in
            let session = try await sessions.session(call.id)
            _ = try await pullRequests.sendLog(of: call.text("check") ?? "", in: session)
            return .go(to: session.page)
        }
    }

    private func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let (status, source) = (try await pullRequests.status(in: session), "\(session.page)/pull-request")
        let card = Component.item(ShipPhrase.pullRequest) {
            if let found = status.pullRequest { Component.badge(found.badge) }
        } details: {
            if let found = status.pullRequest { details(of: found, source: source, in: session) }
            Component.caution(status.note, tone: .neutral)
            if status.canCreate, status.pullRequest?.state != .merged {
                Tag.form(.class("stack"), .post, .action(source), .data("acts")) {
                    Component.field("Title") {
                        Tag.input(.name("title"), .placeholder(ShipPhrase.pullRequestTitleHint))
                    }
                    Tag.button(.class("button")) { ShipPhrase.createPullRequest }
                }
            } else if status.pullRequest == nil, let link = status.createURL {
                if status.note == nil { Tag.small { Component.sentence(ShipPhrase.pushFirst) } }
                Self.outsideLink(link, style: "button") { ShipPhrase.openInBrowser }
            }
        }
        return .html(Tag.div(.data("reloaded")) { card })
    }

    @HTMLBuilder private func details(of found: PullRequest, source: String, in session: Session) -> HTML {
        Self.outsideLink(found.url, style: "link") { found.heading }
        for check in found.checks {
            Tag.div(.class("verdict-row")) {
                if let url = check.url { Self.outsideLink(url, style: "link") { check.name } } else { check.name }
                Component.badge(check.status.label, tone: check.status.tone)
            }
            if check.status == .failed, !session.isReadOnly {
                Tag.div(.class("button-row")) {
                    Component.action(
                        ShipPhrase.sendLog, address("\(source)/send", ["check": check.id]),
                        name: "\(ShipPhrase.sendLog): \(check.name)")
                }
            }
        }
        if found.state == .open {
            Tag.form(
                .class("inline-form"), .post, .action(address("\(source)/merge", ["head": found.head])), .data("acts"),
                .data("confirm", found.mergeQuestion)
            ) {
                Tag.select(.name("method"), .aria("label", "Method")) {
                    Component.options(
                        PullRequest.MergeMethod.known.map { Choice(id: $0.rawValue, label: $0.label) }, chosen: "")
                }
                Tag.button(.class("button primary")) { "Merge" }
            }
            let isSettled = !found.checks.isEmpty && !found.checks.contains { $0.status == .running }
            Tag.button(.class("plain"), .data("loads", source), .data("repeats", isSettled ? nil : "")) { "Refresh" }
        }
    }

    private static func outsideLink(_ url: String, style: String, @HTMLBuilder label: () -> HTML) -> HTML {
        Tag.a(.class(style), .href(url), .attribute("target", "_blank"), .attribute("rel", "noopener noreferrer")) {
            label()
        }
    }
}
