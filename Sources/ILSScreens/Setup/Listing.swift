import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A paged list from the server. A stale response never replaces a newer one.
@MainActor @Observable
public final class Listing<Item: Codable & Hashable & Sendable> {
    /// What to ask the server.
    struct Source {
        /// Identifies the list, and is its key in the offline cache.
        var name: String
        /// The search text. A filtered list is debounced and is not cached.
        var search = ""
        var empty: EmptyNote
        /// A row's key for `SetupActions.remove`, if rows can be removed.
        var removalKey: KeyPath<Item, String>?
        var fetch: @MainActor (ILSClient, _ page: Int, _ cursor: String?) async throws -> Findings<Item>
    }

    /// Without those that are being removed.
    public var items: [Item] {
        guard let removalKey = source?.removalKey else { return loaded }
        return loaded.filter { !workspace.setup.isLeaving($0[keyPath: removalKey]) }
    }
    public private(set) var state = LoadState.loading
    /// What limits these results, or why there are no more.
    public private(set) var notice: String?
    public private(set) var hasMore = false
    /// Changes with every page that arrives, so that the end of the list asks for the next one again.
    public private(set) var answerCount = 0

    private var loaded: [Item] = []
    private let workspace: Workspace
    @ObservationIgnored private var source: Source?
    @ObservationIgnored private var shownName: String?
    @ObservationIgnored private var pageCount = 0
    @ObservationIgnored private var cursor: String?
    @ObservationIgnored private var order = RequestOrder()
    /// Changes with the list and with each refresh, so that a further page of the old list can be dropped.
    @ObservationIgnored private var round = 0
    @ObservationIgnored private var isAnswered = false

    init(in workspace: Workspace) { self.workspace = workspace }

    /// Loads, then keeps it fresh until its task is cancelled.
    func run(_ source: Source) async {
        guard await turn(to: source) else { return }
        await workspace.keepFresh { [self] in await refresh() }
    }

    /// Loads without polling, for a third-party service.
    func loadOnce(_ source: Source) async { if await turn(to: source), !isAnswered { await refresh() } }

    /// Empties the list, for when there is no query yet.
    func clear(saying note: EmptyNote) {
        reset(to: .empty(note))
        (source, round) = (nil, round + 1)
        order.dropPending()
    }

    /// Loads as many pages as are showing, so that the user keeps their place.
    public func refresh() async {
        guard let source else { return }
        round += 1
        let request = order.next()
        do {
            let pages = try await fetchPages(max(pageCount, 1), of: source)
            guard order.admits(responseTo: request) else { return }
            reset(to: pages.allSatisfy(\.items.isEmpty) ? .empty(source.empty) : .loaded)
            pages.forEach(add)
            isAnswered = true
            if source.search.isEmpty { workspace.cache.save(pages.first?.items, as: source.name) }
        } catch {
            guard order.admits(failureOf: request), !(error is CancellationError) else { return }
            // The rows on screen may belong to the previous search.
            if !isAnswered, !source.search.isEmpty { reset(to: .loading) }
            state.fail(with: error)
        }
    }

    public func loadMore() async {
        guard hasMore, let source else { return }
        let (round, number) = (round, pageCount + 1)
        do {
            let page = try await workspace.connection.perform { try await source.fetch($0, number, cursor) }
            if round == self.round, number == pageCount + 1 { add(page) }
        } catch {
            if round == self.round, !(error is CancellationError) { (notice, hasMore) = (error.sentence, false) }
        }
    }

    /// Switches to a new source. Returns false if the user has typed more in the meantime.
    private func turn(to new: Source) async -> Bool {
        guard new.name != source?.name || new.search != source?.search else { return true }
        // While the user types, the rows of the same list stay until the answer comes.
        if new.name != shownName || new.search.isEmpty || loaded.isEmpty { reset(to: .loading) }
        shownName = new.name
        (source, round, hasMore, pageCount, isAnswered) = (nil, round + 1, false, 0, false)
        order.dropPending()
        if new.search.isEmpty {
            let cached: [Item]? = await workspace.cache.load(new.name)
            if let cached, !Task.isCancelled {
                (loaded, state) = (cached, cached.isEmpty ? .empty(new.empty) : .loaded)
            }
        } else {
            _ = await workspace.platform.waitForTyping()
        }
        guard !Task.isCancelled else { return false }
        source = new
        return true
    }

    private func fetchPages(_ count: Int, of source: Source) async throws -> [Findings<Item>] {
        var pages: [Findings<Item>] = []
        while pages.count < count, pages.last?.hasMore != false {
            let (number, cursor) = (pages.count + 1, pages.last?.nextCursor)
            pages.append(try await workspace.connection.perform { try await source.fetch($0, number, cursor) })
        }
        return pages
    }

    /// The list can shift between two pages, so an item may come twice.
    private func add(_ page: Findings<Item>) {
        var known = Set(loaded)
        loaded += page.items.filter { known.insert($0).inserted }
        (hasMore, cursor, notice, pageCount) = (page.hasMore, page.nextCursor, page.notice ?? notice, pageCount + 1)
        answerCount += 1
    }

    private func reset(to state: LoadState) {
        (self.state, loaded, notice, hasMore, pageCount, isAnswered) = (state, [], nil, false, 0, false)
    }
}

extension Page {
    var findings: Findings<Item> { Findings(items: items, total: total, hasMore: hasMore) }
}
