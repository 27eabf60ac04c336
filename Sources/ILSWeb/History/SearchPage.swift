import HTTPServer
import ILSGate
import ILSHistory
import ILSLinks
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
        let (machine, machines) = (call.text("on") ?? "", overviews.lists.choices)
        let choices = SearchForm.choices(of: try await projects.all())
        let project = choices.dropFirst().first { $0.id == form.projectID }
        let title = project.map { "Search in \($0.label)" } ?? (form.sessionID.isEmpty ? "Search" : HomePhrase.find)
        return try await Shell(title: title, place: .search, overviews: overviews).page {
            Tag.form(.id("search"), .class("stack"), .role("search"), .action("/search")) {
                Tag.input(
                    .type("search"), .name("q"), .value(call.text("q") ?? ""), .aria("label", "Search"),
                    .placeholder(Phrase.searchPrompt), .verbatim, .flag("autofocus", call.text("q") == nil))
                Tag.details(
                    .class("search-filters"), .flag("open", !(form.kind + form.period + form.file + machine).isEmpty)
                ) {
                    Tag.summary { "Filters" }
                    Tag.div {
                        Component.field("Kind") { Component.select("kind", SearchForm.kinds, chosen: form.kind) }
                        Component.field("Date") { Component.select("period", SearchForm.periods, chosen: form.period) }
                        if form.sessionID.isEmpty {
                            if !machines.isEmpty {
                                Component.field("Machine") { Component.select("on", machines, chosen: machine) }
                            }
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
        let links = overviews.lists.links
        let machineID = filter.sessionId.map { SessionAddress($0).machineID } ?? call.text("on")
        let peer = try machineID.flatMap { $0 == links.ownID ? nil : try links.link($0) }
        // Each other machine's results are fetched by themselves, so that a slow one delays nothing.
        let others =
            machineID == nil && filter.sessionId == nil && filter.projectId == nil && offset == 0 ? links.all : []
        let page: Page<SearchHit>
        do {
            page = try await hits(for: text ?? "", filter, offset: offset, on: peer)
        } catch let problem as APIError where peer != nil {
            return Component.banner(problem.reason, tone: .neutral)
        }
        let link = { (path: String, session: String?, offset: String?, machine: String?) in
            address(
                path,
                [
                    "q": text, "project": filter.projectId, "session": session, "kind": call.text("kind"),
                    "period": call.text("period"), "file": filter.file, "offset": offset, "on": machine,
                ])
        }
        let hasQuery = text != nil || filter.file != nil
        let isOutputPending = await indexer.status.isOutputPending == true && peer == nil
        return HTML {
            if hasQuery, offset == 0, !links.all.isEmpty { Component.sectionTitle(peer?.name ?? links.ownName) }
            if page.total == 0, hasQuery, !links.all.isEmpty {
                Tag.small { "Nothing was found here." }
            } else if page.total == 0 {
                Component.empty(.search(hasQuery: hasQuery))
            } else if offset == 0 {
                Tag.small(.role("status")) { SearchHit.summary(total: page.total, isGrouped: filter.groupsBySession) }
            }
            if hasQuery, offset == 0, isOutputPending { Tag.small { SearchForm.outputPending } }
            for hit in page.items {
                card(hit)
                if let label = hit.moreLabel {
                    Tag.a(.class("more-matches"), .href(link("/search", hit.sessionId, nil, nil))) { label }
                }
            }
            if page.hasMore {
                let next = link("/search/results", filter.sessionId, "\(offset + Self.pageSize)", machineID)
                // With other machines below it, a list that grew by itself would keep them out of reach.
                Tag.button(.class("button"), .data("loads", next), .data("when-seen", links.all.isEmpty ? "" : nil)) {
                    Phrase.showMore
                }
            }
            for other in others where hasQuery {
                Tag.button(
                    .class("button"), .data("loads", link("/search/results", nil, nil, other.id)), .data("when-seen")
                ) { "Search \(other.name)" }
            }
        }
    }

    private func hits(for text: String, _ filter: SearchFilter, offset: Int, on peer: Link?) async throws -> Page<
        SearchHit
    > {
        guard let peer else {
            return try await search.search(text, filter: filter, window: Window(offset: offset, limit: Self.pageSize))
        }
        var filter = filter
        filter.sessionId = filter.sessionId.map { SessionAddress($0).id }
        var page = try await peer.search(text, filter: filter, page: offset / Self.pageSize + 1, limit: Self.pageSize)
        for index in page.items.indices {
            page.items[index].sessionId = overviews.lists.links.address(of: page.items[index].sessionId, on: peer.id)
        }
        return page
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
