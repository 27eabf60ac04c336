import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// Search inside all messages and tool output.
struct SearchPage {
    let overviews: OverviewSource
    let projects: ProjectService
    let search: SearchService
    let indexer: Indexer

    private static let pageSize = 20

    func show(_ call: Call) async throws -> HTTPResponse {
        let (form, results) = (Self.form(of: call), try await results(for: call))
        let choices = SearchForm.choices(of: try await projects.all())
        let project = choices.dropFirst().first { $0.id == form.projectID }
        let title = project.map { "Search in \($0.label)" } ?? (form.sessionID.isEmpty ? "Search" : HomePhrase.find)
        return try await Shell(title: title, place: .search, overviews: overviews).page {
            Tag.form(.id("search"), .class("stack"), .role("search"), .action("/search")) {
                Tag.input(
                    .type("search"), .name("q"), .value(call.text("q") ?? ""), .aria("label", "Search"),
                    .placeholder(Phrase.searchPrompt), .verbatim, .flag("autofocus", call.text("q") == nil))
                Tag.details(.class("search-filters"), .flag("open", !(form.kind + form.period + form.file).isEmpty)) {
                    Tag.summary { "Filters" }
                    Tag.div {
                        Component.field("Kind") { Component.select("kind", SearchForm.kinds, chosen: form.kind) }
                        Component.field("Date") { Component.select("period", SearchForm.periods, chosen: form.period) }
                        if form.sessionID.isEmpty {
                            Component.field("Project") { Component.select("project", choices, chosen: form.projectID) }
                            Component.field(SearchForm.fileLabel) {
                                Tag.input(.name("file"), .value(form.file), .class("mono"), .verbatim)
                            }
                        } else {
                            Tag.input(.type("hidden"), .name("session"), .value(form.sessionID))
                        }
                    }
                }
            }
            Tag.div(.id("results"), .class("cards")) { results }
        }
    }

    /// What the page fetches as the user types or scrolls.
    func fragment(_ call: Call) async throws -> HTTPResponse { .html(try await results(for: call)) }

    private static func form(of call: Call) -> SearchForm {
        var form = SearchForm()
        (form.projectID, form.sessionID) = (call.text("project") ?? "", call.text("session") ?? "")
        (form.kind, form.period, form.file) = (
            call.text("kind") ?? "", call.text("period") ?? "", call.text("file") ?? ""
        )
        return form
    }

    private func results(for call: Call) async throws -> HTML {
        let (text, filter) = (call.text("q"), Self.form(of: call).filter(in: call.timeZone))
        let offset = try call.number("offset", in: 0...1_000_000) ?? 0
        let page = try await search.search(
            text ?? "", filter: filter, window: Window(offset: offset, limit: Self.pageSize))
        let link = { (path: String, session: String?, offset: String?) in
            address(
                path,
                [
                    "q": text, "project": filter.projectId, "session": session, "kind": call.text("kind"),
                    "period": call.text("period"), "file": filter.file, "offset": offset,
                ])
        }
        let hasQuery = text != nil || filter.file != nil
        let isOutputPending = await indexer.status.isOutputPending == true
        return HTML {
            if page.total == 0 {
                Component.empty(.search(hasQuery: hasQuery))
            } else if offset == 0 {
                Tag.small(.role("status")) { SearchHit.summary(total: page.total, isGrouped: filter.groupsBySession) }
            }
            if hasQuery, offset == 0, isOutputPending { Tag.small { SearchForm.outputPending } }
            for hit in page.items {
                card(hit)
                if let label = hit.moreLabel {
                    Tag.a(.class("more-matches"), .href(link("/search", hit.sessionId, nil))) { label }
                }
            }
            if page.hasMore {
                let next = link("/search/results", filter.sessionId, "\(offset + Self.pageSize)")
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
