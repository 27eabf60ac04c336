import ILSGate
import ILSPresentation
import ILSShared

/// The part of a page that its script fetches again: as the user types, asks for more, or changes something.
struct Results {
    private static let pageSize = 50

    /// How many times the user has asked for more, plus one.
    let pages: Int
    private var fragments: [Fragment] = []
    private var keys: Set<String> = []

    /// A refusal is shown after whatever was found before it, so that the rest of the page stays usable.
    init(for call: Call, fill: (inout Results) async throws -> Void) async throws {
        pages = try call.number("pages", in: 1...1000) ?? 1
        do {
            try await fill(&self)
        } catch let problem as APIError {
            add("problem", Component.banner(problem))
        }
    }

    var window: Window { Window(limit: pages * Self.pageSize) }
    var html: HTML { Region("results", fragments).html }

    /// An outside service can repeat an item on its next page. Only the first counts.
    mutating func add(_ key: String, _ html: HTML) {
        if keys.insert(key).inserted { fragments.append(Fragment(key, html)) }
    }

    mutating func add<Item: Identifiable<String>>(_ items: [Item], or note: EmptyNote, row: (Item) -> HTML) {
        if items.isEmpty { add(note) }
        for item in items { add(item.id, row(item)) }
    }

    mutating func add(_ note: EmptyNote) { add("empty", Component.empty(note)) }

    mutating func offerMore(if hasMore: Bool) {
        guard hasMore else { return }
        add("more", Tag.button(.class("button"), .data("shows-pages", "\(pages + 1)")) { Phrase.showMore })
    }
}
