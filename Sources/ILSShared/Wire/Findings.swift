/// A page of search results from an external service, such as GitHub or the MCP registry.
public struct Findings<Item: Codable & Sendable>: Codable, Sendable {
    public var items: [Item]
    /// The number of results on all pages. The MCP registry reports no total, so there it is the number of `items`.
    public var total: Int
    public var hasMore: Bool
    /// For the MCP registry: the `cursor` that gives the next page.
    public var nextCursor: String?
    /// What limits these results, if anything.
    public var notice: String?

    package init(items: [Item], total: Int, hasMore: Bool) {
        self.items = items
        self.total = total
        self.hasMore = hasMore
    }
}
