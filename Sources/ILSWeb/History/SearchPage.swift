import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// Search inside all messages.
struct SearchPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let search: SearchService

    private static let pageSize = 20

    func show(_ call: Call) async throws -> HTTPResponse {
        var project: Project?
        if let id = call.text("project") { project = try await projects.project(id) }
        let results = try await results(for: call)
        let title = project.map { "Search in \($0.name)" } ?? (call.text("session") == nil ? "Search" : HomePhrase.find)
        return try await Shell(title: title, place: .search, overviews: overviews).page {
            Tag.form(.id("search"), .role("search"), .action("/search")) {
                if let id = call.text("session") { Tag.input(.type("hidden"), .name("session"), .value(id)) }
                if let project { Tag.input(.type("hidden"), .name("project"), .value(project.id)) }
                Tag.input(
                    .type("search"), .name("q"), .value(call.text("q") ?? ""), .aria("label", "Search"),
                    .placeholder(Phrase.searchPrompt), .verbatim, .flag("autofocus", call.text("q") == nil))
            }
            Tag.div(.id("results"), .class("cards")) { results }
        }
    }

    /// What the page fetches as the user types or scrolls.
    func fragment(_ call: Call) async throws -> HTTPResponse { .html(try await results(for: call)) }

    private func results(for call: Call) async throws -> HTML {
        let (text, project) = (call.text("q"), call.text("project"))
        let offset = try call.number("offset", in: 0...SearchHit.limit) ?? 0
        let page = try await search.search(
            text ?? "", projectID: project, sessionID: call.text("session"),
            window: Window(offset: offset, limit: Self.pageSize))
        let next = address(
            "/search/results",
            ["q": text, "project": project, "session": call.text("session"), "offset": "\(offset + Self.pageSize)"])
        return HTML {
            if page.total == 0 {
                Component.empty(.search(hasQuery: text != nil))
            } else if offset == 0 {
                Tag.small(.role("status")) { SearchHit.summary(total: page.total) }
            }
            for hit in page.items { card(hit) }
            if page.hasMore {
                Tag.button(.class("button"), .data("loads", next), .data("when-seen")) { Phrase.showMore }
            }
        }
    }

    private func card(_ hit: SearchHit) -> HTML {
        let page = "/sessions/\(hit.sessionId)" + (hit.subagent == nil ? "" : "/subagent")
        return Tag.a(.class("card"), .href(address(page, ["name": hit.subagent, "at": hit.messageId]))) {
            Tag.span(.class("summary")) {
                Tag.span(.class("title")) { hit.title }
                Tag.span(.class("snippet"), .attribute("dir", "auto")) {
                    for piece in hit.pieces { if piece.isMarked { Tag.mark { piece.text } } else { piece.text } }
                }
                Tag.small {
                    Tag.code { hit.projectName ?? "" }
                    " · \(hit.listDetails)"
                }
            }
        }
    }
}
