import ILSShared

/// Caches the latest messages of recently opened chats, for launch and offline use.
struct ChatCache: Sendable {
    struct Entry: Codable, Sendable {
        let session: Session
        let end: Page<Message>
    }

    private static let limit = 20
    private let store: FileStore

    init(_ cache: FileStore) { store = cache["chats"] }

    func load(_ sessionID: String) async -> Entry? { await store.load(sessionID) }

    func remove(_ sessionID: String) { store.save(Entry?.none, as: sessionID) }

    func save(_ entry: Entry) async {
        store.save(entry, as: entry.session.id)
        let known: [String] = await store.load("order") ?? []
        let order = [entry.session.id] + known.filter { $0 != entry.session.id }
        for old in order.dropFirst(Self.limit) { remove(old) }
        store.save(Array(order.prefix(Self.limit)), as: "order")
    }
}
