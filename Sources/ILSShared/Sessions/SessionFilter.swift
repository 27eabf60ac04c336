/// Which sessions a list shows. A nil property matches every session.
public struct SessionFilter: Codable, Hashable, Sendable {
    public var projectId: String?
    public var source: SessionSource?
    /// Text in the name, the first prompt, the branch or the path.
    public var search: String?
    public var pinned: Bool?
    /// Whether a turn is under way or a `claude` outside ILS has the session open.
    public var active: Bool?
    /// Whether nobody has looked at how the last turn ended.
    public var unread: Bool?
    /// Lists the trash instead.
    public var deleted = false
    /// True lists only archived sessions, and false none. With nil, only a search and the trash include them.
    public var archived: Bool?

    public init(
        projectId: String? = nil, source: SessionSource? = nil, search: String? = nil, pinned: Bool? = nil,
        active: Bool? = nil, deleted: Bool = false, archived: Bool? = nil, unread: Bool? = nil
    ) {
        self.unread = unread
        self.projectId = projectId
        self.source = source
        self.search = search
        self.pinned = pinned
        self.active = active
        self.deleted = deleted
        self.archived = archived
    }

    package func admits(isArchived: Bool) -> Bool {
        archived.map { $0 == isArchived } ?? (!isArchived || deleted || search != nil)
    }
}
