/// The sessions that are in memory. Each is kept there by its own idle timer and by whoever uses it, so an unused one
/// goes by itself, and there are never two for one id.
struct OpenSessions {
    private struct Entry {
        weak var session: ChatSession?
    }

    private var entries: [String: Entry] = [:]

    var values: [ChatSession] { entries.values.compactMap(\.session) }

    subscript(id: String) -> ChatSession? {
        get { entries[id]?.session }
        set {
            entries = entries.filter { $0.value.session != nil }
            entries[id] = newValue.map { Entry(session: $0) }
        }
    }
}
