import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A list of sessions, loaded a page at a time.
@MainActor @Observable
public final class SessionListModel {
    enum Kind: String { case recent, all, trash }

    public private(set) var items: [Session] = []
    public private(set) var state = LoadState.loading
    public private(set) var hasMore = false
    public var search = "" {
        didSet { if search != oldValue { pageCount = 1 } }
    }

    private let kind: Kind
    @ObservationIgnored private weak var workspace: Workspace?
    private var pageCount = 1
    private var showsSearch = false
    /// Answers can overtake each other, and an older one must not replace a newer one.
    @ObservationIgnored private var latestRequest = 0
    @ObservationIgnored private var shownRequest = 0

    /// Changes made here, which an answer that was already on its way must not undo. A nil session was removed.
    @ObservationIgnored private var changes: [String: (session: Session?, afterRequest: Int)] = [:]

    private static let typingPause = Duration.milliseconds(300)

    init(_ kind: Kind, in workspace: Workspace) {
        self.kind = kind
        self.workspace = workspace
    }

    /// For when the list appears or the search changes. Typing on cancels it.
    public func load() async {
        guard let workspace else { return }
        await loadCache()
        if !search.isEmpty, (try? await workspace.platform.pause(Self.typingPause)) == nil { return }
        await refresh()
    }

    public func refresh() async { await refresh(pages: pageCount) }

    public func loadMore() async { if hasMore { await refresh(pages: pageCount + 1) } }

    private func refresh(pages: Int) async {
        guard let workspace else { return }
        latestRequest += 1
        let (request, search) = (latestRequest, search)
        do {
            var (loaded, more) = ([Session](), true)
            for number in 1...pages where more {
                let page = try await workspace.connection.perform { try await fetch(number, search: search, with: $0) }
                // Activity can push a session from one page to the next between two requests.
                loaded += page.items.filter { item in !loaded.contains { $0.id == item.id } }
                more = page.hasMore
            }
            guard request > shownRequest, search == self.search else { return }
            (shownRequest, pageCount) = (request, pages)
            let stale = changes.filter { $0.value.afterRequest >= request }
            changes = stale
            loaded = loaded.compactMap { item in stale[item.id].map(\.session) ?? item }
            workspace.noteLoaded(loaded)
            show(loaded, isSearch: !search.isEmpty)
            hasMore = more && kind != .recent
            if search.isEmpty { workspace.cache.save(Array(loaded.prefix(50)), as: kind.rawValue) }
        } catch {
            if showsSearch && search.isEmpty {
                (items, state, showsSearch) = ([], .loading, false)
                await loadCache()
            }
            state.fail(with: error)
        }
    }

    func loadCache() async {
        guard state == .loading, let cached: [Session] = await workspace?.cache.load(kind.rawValue), state == .loading
        else {
            return
        }
        show(cached, isSearch: false)
    }

    /// Shows a change at once, ahead of the next refresh.
    func replace(_ id: String, with session: Session?) {
        changes[id] = (session, latestRequest)
        guard items.contains(where: { $0.id == id }) else { return }
        show(items.compactMap { $0.id == id ? session : $0 }, isSearch: !search.isEmpty)
    }

    private func show(_ sessions: [Session], isSearch: Bool) {
        (items, showsSearch) = (sessions, isSearch)
        state =
            sessions.isEmpty
            ? .empty(.sessions(SessionFilter(search: isSearch ? search : nil, deleted: kind == .trash))) : .loaded
    }

    private func fetch(_ page: Int, search: String, with client: ILSClient) async throws -> Page<Session> {
        switch kind {
        case .recent: try await client.sessions(limit: 10)
        case .all: try await client.sessions(SessionFilter(search: search), page: page)
        case .trash: try await client.sessions(SessionFilter(deleted: true), page: page)
        }
    }
}
