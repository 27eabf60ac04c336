import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A paged list of sessions. Scrolling loads one page at a time, and a refresh reloads only the top.
@MainActor @Observable
public final class SessionListModel {
    enum Kind: Equatable {
        case recent, all, trash
        case project(id: String)
    }

    /// The pinned sessions come first if the list is unfiltered.
    public var items: [Session] { workspace?.actions.pending.shown(confirmed) ?? confirmed }
    public private(set) var state = LoadState.loading
    public private(set) var hasMore = false
    public var search = ""
    public var scope = SessionScope.all {
        didSet { if scope != oldValue { clear() } }
    }

    private var confirmed: [Session] = []
    private let kind: Kind
    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private(set) var loaded = LoadedSessions()
    /// The filter that produced `loaded`.
    @ObservationIgnored private var shownFilter: SessionFilter?
    /// A request counter. Responses can arrive out of order, and an older one must not replace a newer one.
    @ObservationIgnored private var latestRequest = 0
    @ObservationIgnored private var shownRequest = 0
    /// Whether rows were loaded while the server was still indexing, so that some may be missing between them.
    @ObservationIgnored private var mayHaveGaps = false

    /// Local changes, which a response that is already in flight must not undo. A nil session was removed.
    @ObservationIgnored private var changes: [String: (session: Session?, afterRequest: Int)] = [:]

    /// The server's maximum page size.
    private static let largestPage = 100

    init(_ kind: Kind, in workspace: Workspace) {
        self.kind = kind
        self.workspace = workspace
    }

    public var filter: SessionFilter {
        var filter = scope.filter
        filter.search = search.isEmpty ? nil : search
        filter.deleted = kind == .trash
        if case .project(let id) = kind { filter.projectId = id }
        return filter
    }

    /// Call when the list appears or its filter changes. Further typing cancels it.
    public func load() async {
        guard let workspace else { return }
        await loadCache()
        if !search.isEmpty, !(await workspace.platform.waitForTyping()) { return }
        await refresh()
    }

    /// Reloads the top of the list. If indexing has finished since the rows were loaded, reloads all of them once.
    public func refresh() async {
        let count = filter == shownFilter ? loaded.newestFirst.count : 0
        let fillsGaps = mayHaveGaps && workspace?.connection.isIndexing == false
        await loadTop(count: fillsGaps ? count : min(count, Self.largestPage), keepingRest: !fillsGaps)
    }

    /// Handles pull-to-refresh: the server rescans its disk, and the list restarts from the top.
    public func rescan() async {
        await workspace?.rescan()
        await loadTop(count: pageSize, keepingRest: false)
    }

    public func loadMore() async {
        guard let workspace else { return }
        let (filter, request) = (filter, latestRequest)
        var number = loaded.newestFirst.count / pageSize + 1
        // New sessions push the rows down, so a page may have only those that are already here.
        while hasMore, filter == shownFilter {
            mayHaveGaps = mayHaveGaps || workspace.connection.isIndexing
            let last = loaded.newestFirst.last?.id
            guard let page = try? await fetch(filter, page: number, limit: pageSize) else { return }
            // The list may have started over while the page was loading.
            guard filter == shownFilter, last == loaded.newestFirst.last?.id else { return }
            let added = loaded.append(withChanges(page.items, since: request))
            hasMore = page.hasMore
            if added > 0 { return show(for: filter) }
            number += 1
        }
    }

    func loadCache() async {
        guard state == .loading, let name = cacheName, let cached: LoadedSessions = await workspace?.cache.load(name),
            state == .loading, name == cacheName
        else { return }
        loaded = cached
        show(for: filter)
    }

    /// Shows a change at once, ahead of the next refresh.
    func replace(_ id: String, with session: Session?) {
        changes[id] = (session, latestRequest)
        guard let shownFilter, confirmed.contains(where: { $0.id == id }) else { return }
        loaded.replace(id, with: session.flatMap { shownFilter.stillFits($0) ? $0 : nil })
        show(for: shownFilter)
    }

    private var pageSize: Int { kind == .recent ? 10 : 50 }

    /// Nil for a search, which is not cached.
    private var cacheName: String? {
        guard search.isEmpty else { return nil }
        return switch kind {
        case .recent: "sessions-recent"
        case .all: "sessions-\(scope.rawValue)"
        case .trash: "sessions-trash"
        case .project(let id): "sessions-\(id)"
        }
    }

    private func loadTop(count: Int, keepingRest: Bool) async {
        guard let workspace else { return }
        latestRequest += 1
        let (request, filter, isIndexing) = (latestRequest, filter, workspace.connection.isIndexing)
        do {
            let top = try await fetchTop(filter, count: max(count, pageSize))
            let pinned = filter == SessionFilter() ? try await fetch(.init(pinned: true), limit: pageSize).items : []
            guard request > shownRequest, filter == self.filter else { return }
            shownRequest = request
            changes = changes.filter { $0.value.afterRequest >= request }
            let keepsRest = keepingRest && top.hasMore && filter == shownFilter && kind != .recent
            loaded.load(top: withChanges(top.items, since: request), keepingRest: keepsRest)
            loaded.pinned = withChanges(pinned, since: request).filter(\.pinned)
            hasMore = kind != .recent && top.hasMore && loaded.newestFirst.count < top.total
            mayHaveGaps = isIndexing || (mayHaveGaps && keepsRest)
            workspace.noteLoaded(loaded.first(top.items.count).pinnedFirst)
            show(for: filter)
            if let cacheName { workspace.cache.save(loaded.first(pageSize), as: cacheName) }
        } catch {
            guard filter == self.filter, !(error is CancellationError) else { return }
            // Rows that were loaded for another filter would mislead.
            if filter != shownFilter { clear() }
            await loadCache()
            state.fail(with: error)
        }
    }

    private func fetchTop(_ filter: SessionFilter, count: Int) async throws -> Page<Session> {
        let limit = min(count, Self.largestPage)
        var top = try await fetch(filter, limit: limit)
        for number in stride(from: 2, through: (count + limit - 1) / limit, by: 1) where top.hasMore {
            let page = try await fetch(filter, page: number, limit: limit)
            top = Page(items: top.items + page.items, total: page.total, hasMore: page.hasMore)
        }
        return top
    }

    private func fetch(_ filter: SessionFilter, page: Int = 1, limit: Int) async throws -> Page<Session> {
        guard let connection = workspace?.connection else { throw CancellationError() }
        return try await connection.perform { client in
            switch kind {
            case .recent where filter == SessionFilter() && page == 1: try await client.recentSessions(limit: limit)
            case .project(let id) where filter == SessionFilter(projectId: id):
                try await client.sessions(inProject: id, page: page, limit: limit)
            default: try await client.sessions(filter, page: page, limit: limit)
            }
        }
    }

    private func withChanges(_ sessions: [Session], since request: Int) -> [Session] {
        sessions.compactMap { session in
            guard let change = changes[session.id], change.afterRequest >= request else { return session }
            return change.session
        }
    }

    private func show(for filter: SessionFilter) {
        (confirmed, shownFilter) = (loaded.pinnedFirst, filter)
        state = confirmed.isEmpty ? .empty(.sessions(filter)) : .loaded
    }

    private func clear() {
        (loaded, shownFilter) = (LoadedSessions(), nil)
        (confirmed, state, hasMore) = ([], .loading, false)
    }
}

extension SessionFilter {
    /// Whether the session still matches, checking only the fields that the user can change on this phone.
    fileprivate func stillFits(_ session: Session) -> Bool {
        [nil, session.pinned].contains(pinned) && [nil, session.source].contains(source)
            && admits(isArchived: session.isArchived == true)
    }
}
