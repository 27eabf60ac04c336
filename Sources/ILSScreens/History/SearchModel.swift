import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// Search inside the messages of all sessions, or of one project's.
@MainActor @Observable
public final class SearchModel {
    public var text: String
    public private(set) var hits: [SearchHit] = []
    public private(set) var state = LoadState.empty(.search(hasQuery: false))
    /// How many messages were found.
    public private(set) var summary: String?
    public private(set) var hasMore = false
    public private(set) var pageCount = 0

    private let projectID: String?
    private let sessionID: String?
    private let workspace: Workspace
    /// The query that produced `hits`.
    @ObservationIgnored private var shownQuery: String? = ""
    /// Whether asking again could give more: the search failed, or the server was still indexing.
    @ObservationIgnored private var isPartial = false

    public init(text: String = "", projectID: String? = nil, sessionID: String? = nil, in workspace: Workspace) {
        self.sessionID = sessionID
        self.text = text
        self.projectID = projectID
        self.workspace = workspace
    }

    public var title: String { sessionID != nil ? HomePhrase.find : projectID == nil ? "Search" : "Search in project" }

    /// Retries a partial search until its task is cancelled. Later pages that the user is reading are not replaced.
    public func run() async {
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
        let (query, isIndexing) = (query, workspace.connection.isIndexing)
        guard !query.isEmpty else { return clear(to: .empty(.search(hasQuery: false)), for: "") }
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

    private var query: String { text.allSatisfy(\.isWhitespace) ? "" : text }

    private func fetch(_ query: String, page: Int) async throws -> Page<SearchHit> {
        try await workspace.connection.perform {
            try await $0.search(query, projectId: projectID, sessionId: sessionID, page: page)
        }
    }

    /// The ranking can shift between two pages, so a hit may come twice.
    private func add(_ page: Page<SearchHit>) {
        var known = Set(hits.map(\.screen))
        hits += page.items.filter { known.insert($0.screen).inserted }
        (hasMore, pageCount) = (page.hasMore, pageCount + 1)
        summary = hits.isEmpty ? nil : SearchHit.summary(total: page.total)
    }

    private func clear(to state: LoadState, for query: String?) {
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
