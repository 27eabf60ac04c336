import ILSShared

/// All sessions in the order of their last activity. A change of one session costs about the same however many there are.
struct ListingTable {
    /// Without the trash. The newest is last, since that is where changes happen.
    private var oldestFirst: [SessionListing] = []
    private var byID: [String: SessionListing] = [:]
    /// The few that ILS has a record of or that are open in a terminal, with the trash.
    private var marked: [String: SessionListing] = [:]
    /// How many sessions each folder has, without the trash.
    private(set) var counts: [String: Int] = [:]

    init(_ listings: [SessionListing] = []) {
        for listing in listings { index(listing) }
        oldestFirst = listings.filter { !$0.isDeleted }.sorted { $1.comesBefore($0) }
    }

    /// Newest first.
    var all: (current: [SessionListing], trash: [SessionListing]) {
        (oldestFirst.reversed(), marked.values.filter(\.isDeleted).sorted { $0.comesBefore($1) })
    }

    /// Nil removes the session.
    mutating func set(_ id: String, to listing: SessionListing?) {
        marked[id] = nil
        if let old = byID.removeValue(forKey: id), !old.isDeleted {
            oldestFirst.remove(at: position(of: old))
            counts[old.path] = counts[old.path].flatMap { $0 > 1 ? $0 - 1 : nil }
        }
        guard let listing else { return }
        index(listing)
        if !listing.isDeleted { oldestFirst.insert(listing, at: position(of: listing)) }
    }

    /// Newest first. It checks what `SessionListing.fits` does.
    func listings(fitting filter: SessionFilter) -> [SessionListing] {
        guard
            filter.deleted || filter.source == .ils
                || [filter.pinned, filter.unread, filter.active, filter.archived].contains(true)
        else { return oldestFirst.reversed().filter { $0.fits(filter) } }
        return marked.values.filter { $0.isDeleted == filter.deleted && $0.fits(filter) }.sorted { $0.comesBefore($1) }
    }

    /// A page of the list without a filter.
    func page(_ window: Window) -> (ids: [String], total: Int) {
        let ids = oldestFirst.reversed().lazy.filter { !$0.isArchived }.dropFirst(window.offset).prefix(window.limit)
            .map(\.id)
        return (Array(ids), oldestFirst.count - marked.values.count { $0.isArchived && !$0.isDeleted })
    }

    private mutating func index(_ listing: SessionListing) {
        byID[listing.id] = listing
        if listing.isMarked { marked[listing.id] = listing }
        if !listing.isDeleted { counts[listing.path, default: 0] += 1 }
    }

    private func position(of listing: SessionListing) -> Int {
        var (low, high) = (0, oldestFirst.count)
        while low < high {
            let middle = (low + high) / 2
            if listing.comesBefore(oldestFirst[middle]) { low = middle + 1 } else { high = middle }
        }
        return low
    }
}
