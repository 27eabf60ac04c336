/// Which sessions a list shows. A nil property matches every session.
public struct SessionFilter: Codable, Hashable, Sendable {
    public var projectId: String?
    public var source: SessionSource?
    /// Text in the name, the first prompt, the branch or the path.
    public var search: String?
    public var pinned: Bool?
    /// Whether a turn is under way or a `claude` outside ILS has the session open.
    public var active: Bool?
    /// Lists the trash instead.
    public var deleted = false

    public init(
        projectId: String? = nil, source: SessionSource? = nil, search: String? = nil, pinned: Bool? = nil,
        active: Bool? = nil, deleted: Bool = false
    ) {
        self.projectId = projectId
        self.source = source
        self.search = search
        self.pinned = pinned
        self.active = active
        self.deleted = deleted
    }
}
