/// One slice of a list.
public struct Page<Item: Codable & Sendable>: Codable, Sendable {
    public var items: [Item]
    /// The length of the whole list.
    public var total: Int
    /// Whether items follow this slice.
    public var hasMore: Bool
    /// The position of the first item in the whole list. Given for messages only.
    public var offset: Int?
    /// With `machines=all`, the ids of the linked machines that did not answer. Their items are missing or old.
    public var unanswered: [String]?

    package init(items: [Item], total: Int, hasMore: Bool, offset: Int? = nil) {
        self.items = items
        self.total = total
        self.hasMore = hasMore
        self.offset = offset
    }

    package init(of all: [Item], in window: Window) {
        let items = Array(all.dropFirst(window.offset).prefix(window.limit))
        self.init(items: items, total: all.count, in: window)
    }

    package init(items: [Item], total: Int, in window: Window) {
        self.init(items: items, total: total, hasMore: window.offset < total - items.count)
    }
}

/// Which slice of a list is wanted.
package struct Window: Sendable {
    package var offset: Int
    package var limit: Int

    package init(offset: Int = 0, limit: Int) {
        self.offset = offset
        self.limit = limit
    }
}
