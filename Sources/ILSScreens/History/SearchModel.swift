import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Search inside the messages of all sessions, or of one project's.
@MainActor @Observable
public final class SearchModel {
    public struct Query: Equatable, Sendable {
        var text = ""
        var form = SearchForm()
        var isEmpty: Bool { text.isEmpty && form.file.allSatisfy(\.isWhitespace) }
    }

    public var text: String
    public var form = SearchForm()
    public private(set) var projects = SearchForm.choices(of: [])
    public private(set) var hits: [SearchHit] = []
    public private(set) var state = LoadState.empty(.search(hasQuery: false))
    /// How many messages were found.
    public private(set) var summary: String?
    public private(set) var hasMore = false
    public private(set) var pageCount = 0

    public let workspace: Workspace
    /// The same search on each other server.
    @ObservationIgnored private lazy var peers = workspace.machines.all.filter { $0 !== workspace }.map {
        SearchModel(in: $0)
    }
    /// The query that produced `hits`.
    @ObservationIgnored private var shownQuery: Query? = Query()
    /// Whether asking again could give more: the search failed, or the server was still indexing.
    @ObservationIgnored private var isPartial = false

    public convenience init(text: String, form: SearchForm, in workspace: Workspace) {
        self.init(text: text, in: workspace)
        self.form = form
    }

    public init(text: String = "", projectID: String? = nil, sessionID: String? = nil, in workspace: Workspace) {
        (self.text, self.workspace) = (text, workspace)
        (form.projectID, form.sessionID) = (projectID ?? "", sessionID ?? "")
    }

    public var title: String {
        !form.sessionID.isEmpty ? HomePhrase.find : form.projectID.isEmpty ? "Search" : "Search in project"
    }
    public var note: String? { !query.isEmpty && isOutputPending ? SearchForm.outputPending : nil }

    /// The searches whose results are shown, this one among them unless the filter leaves it out.
    public var parts: [SearchModel] {
        let shown = workspace.machines.shown
        return spansServers ? ([self] + peers).filter { part in shown.contains { $0 === part.workspace } } : [self]
    }

    public var heading: String { Wording.facts(workspace.machines.all.count > 1 ? workspace.name : nil, summary) }

    /// Like `load`, on all servers at once.
    public func loadEverywhere() async {
        let all = spansServers ? [self] + peers : [self]
        for part in all.dropFirst() { (part.text, part.form) = (text, form) }
        await Machines.together(all.map { $0.load })
    }

    /// The search stays below the result, also if that is on another server.
    public func open(_ screen: Navigation.Screen) {
        workspace.machines.open([.matches(text: text, form), screen], on: workspace.serverID)
    }

    private var spansServers: Bool { !query.isEmpty && form.projectID.isEmpty && form.sessionID.isEmpty }

    /// The screen with all matches of a hit's session.
    public func screen(forOthersOf hit: SearchHit) -> Navigation.Screen {
        var narrowed = form
        narrowed.sessionID = hit.sessionId
        return .matches(text: text, narrowed)
    }

    /// Retries a partial search until its task is cancelled. Later pages that the user is reading are not replaced.
    public func run() async {
        if let listed = try? await workspace.connection.perform({ try await $0.projects(limit: 500) }) {
            projects = SearchForm.choices(of: listed.items)
        }
        await workspace.keepFresh { [self] in if isPartial, pageCount <= 1 { await refresh() } }
    }

    /// Call when the screen appears or the text changes. Further typing cancels it. Returning from a result does not
    /// reload.
    public func load() async {
        guard query != shownQuery else { return }
        if !query.isEmpty {
            if hits.isEmpty { (state, shownQuery) = (.loading, nil) }
            guard await workspace.platform.waitForTyping() else { return }
        }
        await refresh()
    }

    public func refresh() async {
        let (query, isIndexing) = (query, workspace.connection.isIndexing || isOutputPending)
        guard !query.isEmpty else { return clear(to: .empty(.search(hasQuery: false)), for: query) }
        do {
            let page = try await fetch(query, page: 1)
            guard query == self.query else { return }
            clear(to: page.items.isEmpty && !page.hasMore ? .empty(.search(hasQuery: true)) : .loaded, for: query)
            add(page)
            isPartial = isIndexing
        } catch {
            guard query == self.query, query != shownQuery, !(error is CancellationError) else { return }
            clear(to: .failed(error.sentence), for: nil)
            isPartial = true
        }
    }

    public func loadMore() async {
        guard hasMore, let query = shownQuery else { return }
        let number = pageCount + 1
        guard let page = try? await fetch(query, page: number), query == shownQuery, number == pageCount + 1 else {
            return
        }
        add(page)
    }

    /// `load` must start again when this changes.
    public var query: Query { Query(text: text.allSatisfy(\.isWhitespace) ? "" : text, form: form) }

    private var isOutputPending: Bool { workspace.connection.status?.index.isOutputPending == true }

    private func fetch(_ query: Query, page: Int) async throws -> Page<SearchHit> {
        try await workspace.connection.perform {
            try await $0.search(query.text, filter: query.form.filter(in: .current), page: page)
        }
    }

    /// The ranking can shift between two pages, so a hit may come twice.
    private func add(_ page: Page<SearchHit>) {
        var known = Set(hits.map(\.screen))
        hits += page.items.filter { known.insert($0.screen).inserted }
        (hasMore, pageCount) = (page.hasMore, pageCount + 1)
        summary = hits.isEmpty ? nil : SearchHit.summary(total: page.total, isGrouped: form.sessionID.isEmpty)
    }

    private func clear(to state: LoadState, for query: Query?) {
        (self.state, shownQuery, isPartial) = (state, query, false)
        (hits, summary, hasMore, pageCount) = ([], nil, false, 0)
    }
}

extension SearchHit {
    /// Where a tap leads.
    public var screen: Navigation.Screen {
        subagent.map { .subagent(sessionID: sessionId, name: $0, messageID: messageId) }
            ?? .chat(sessionID: sessionId, messageID: messageId)
    }
}
