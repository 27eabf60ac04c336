import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One value fetched from the server. A stale response never replaces a newer one.
@MainActor @Observable
public final class Fetched<Value: Codable & Sendable> {
    public private(set) var value: Value?
    public private(set) var state = LoadState.loading

    private let workspace: Workspace
    @ObservationIgnored private var cacheName: String?
    @ObservationIgnored private var fetch: (@MainActor (ILSClient) async throws -> Value)?
    @ObservationIgnored private var order = RequestOrder()

    init(in workspace: Workspace) { self.workspace = workspace }

    /// Loads, then keeps it fresh until its task is cancelled. With a name, it is also kept for offline use.
    func run(cachedAs name: String? = nil, _ fetch: @escaping @MainActor (ILSClient) async throws -> Value) async {
        if name != cacheName { (value, state) = (nil, .loading) }
        (cacheName, self.fetch) = (name, fetch)
        order.dropPending()
        if let name, value == nil, let cached: Value = await workspace.cache.load(name), name == cacheName {
            (value, state) = (value ?? cached, .loaded)
        }
        await workspace.keepFresh { [self] in await refresh() }
    }

    /// Loads without caching or polling, for a value that is expensive and must never be shown stale.
    func loadOnce(_ fetch: @escaping @MainActor (ILSClient) async throws -> Value) async {
        (value, state, self.fetch) = (nil, .loading, fetch)
        order.dropPending()
        await refresh()
    }

    public func refresh() async {
        guard let fetch else { return }
        let request = order.next()
        do {
            let fresh = try await workspace.connection.perform(fetch)
            guard order.admits(responseTo: request) else { return }
            (value, state) = (fresh, .loaded)
            if let cacheName { workspace.cache.save(fresh, as: cacheName) }
        } catch {
            guard order.admits(failureOf: request) else { return }
            if (error as? ILSError)?.code == .notFound { (value, state) = (nil, .loading) }
            state.fail(with: error)
        }
    }
}
