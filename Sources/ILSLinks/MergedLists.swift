import Foundation
import ILSChat
import ILSHistory
import ILSShared

/// The lists of this machine and of those that it has linked, as one. Each item names its machine.
package struct MergedLists: Sendable {
    private let links: LinkService
    private let search: SearchService
    /// The id of the one machine to list, or nil for all.
    private let only: String?

    /// How far the merged list of sessions goes into each other machine's.
    private static let depth = 1000

    package init(links: LinkService, search: SearchService, only: String? = nil) {
        (self.links, self.search, self.only) = (links, search, only)
    }

    private var others: [Link] { links.all.filter { only ?? $0.id == $0.id } }
    private var includesOwn: Bool { only ?? links.ownID == links.ownID }

    /// Newest first.
    package func sessions(_ filter: SessionFilter, window: Window) async throws -> Page<Session> {
        let (count, others) = (window.offset + window.limit, others)
        let own = includesOwn ? try await links.feed.sessions.list(filter, window: Window(limit: count)) : nil
        let pages = [own] + (await each(of: others) { await $0.sessions(filter, count: min(count, Self.depth)) })
        let machines =
            [(links.ownID, links.ownName)] + others.map { ($0.id, $0.isOnline ? $0.name : "\($0.name) (asleep)") }
        // A session is large, so only those of the page are copied.
        let order = pages.enumerated().flatMap { list, page in
            (page?.items ?? []).prefix(count).enumerated().map { (time: $1.lastActiveAt, list: list, index: $0) }
        }.sorted { ($1.time, $0.list, $0.index) < ($0.time, $1.list, $1.index) }
        let items = order.dropFirst(window.offset).prefix(window.limit).compactMap { _, list, index -> Session? in
            guard var session = pages[list]?.items[index] else { return nil }
            (session.machineId, session.machineName) = machines[list]
            return session
        }
        let total = pages.enumerated().reduce(0) {
            $0 + min($1.element?.total ?? 0, $1.offset == 0 ? .max : Self.depth)
        }
        var page = Page(items: items, total: total, in: window)
        page.unanswered = zip(others, pages.dropFirst()).filter { $1 == nil || !$0.isOnline }.map(\.0.id)
        return page
    }

    /// This machine's first.
    package var permissions: [Permission] {
        let own = includesOwn ? [(links.ownID, links.ownName, links.feed.chat.waitingPermissions)] : []
        return (own + others.map { ($0.id, $0.name, $0.mirror.waiting) }).flatMap { id, name, waiting in
            waiting.map { permission in
                var permission = permission
                (permission.machineId, permission.machineName) = (id, name)
                return permission
            }
        }
    }

    package func permissions(in window: Window) -> Page<Permission> {
        var page = Page(of: permissions, in: window)
        page.unanswered = others.filter { !$0.isOnline }.map(\.id)
        return page
    }

    /// Scores of different indexes cannot be compared, so the machines take turns, each with its next best hit.
    package func search(_ text: String, filter: SearchFilter, window: Window) async throws -> Page<SearchHit> {
        let (count, others) = (window.offset + window.limit, others)
        guard count <= 500 else {
            throw APIError(
                .validation, "A search of all machines gives the first 500 hits. Add a word, or choose a machine.")
        }
        async let found = each(of: others) { try? await $0.search(text, filter: filter, page: 1, limit: count) }
        var own = try await search.search(text, filter: filter, window: Window(limit: count))
        for index in own.items.indices {
            (own.items[index].machineId, own.items[index].machineName) = (links.ownID, links.ownName)
        }
        let pages = await [own] + found
        let hits = (0..<count).flatMap { rank in pages.compactMap { $0?.items.dropFirst(rank).first } }
        var page = Page(
            items: Array(hits.dropFirst(window.offset).prefix(window.limit)),
            total: pages.reduce(0) { $0 + ($1?.total ?? 0) }, in: window)
        page.unanswered = zip(others, pages.dropFirst()).filter { $1 == nil }.map(\.0.id)
        return page
    }

    private func each<Value: Sendable>(of links: [Link], _ ask: @escaping @Sendable (Link) async -> Value?) async
        -> [Value?]
    {
        await withTaskGroup { group in
            for (index, link) in links.enumerated() { group.addTask { (index, await ask(link)) } }
            return await group.reduce(into: links.map { _ in nil }) { $0[$1.0] = $1.1 }
        }
    }
}
