import ILSCore
import ILSShared

extension SessionCatalog {
    /// Newest first.
    package var listings: (current: [SessionListing], trash: [SessionListing]) { reading(\.all) }

    /// How many projects have a session outside the trash.
    package var projectCount: Int { Set(reading(\.counts).keys.map(projectPath)).count }

    /// Newest first.
    package func page(_ filter: SessionFilter, in window: Window) throws -> Page<Session> {
        let (ids, total) =
            filter == SessionFilter() ? reading { $0.page(window) } : try ids(fitting: filter, in: window)
        return Page(items: ids.compactMap(session), total: total, in: window)
    }

    /// Those that work or wait, in ILS or outside it.
    package var busySessions: [Session] {
        reading { $0.listings(fitting: SessionFilter(active: true)) }.compactMap { session($0.id) }.filter(
            \.status.isBusy)
    }

    /// Claude's ids of the transcripts of a project's sessions.
    func claudeIDs(in path: String) -> [String] {
        let listings = listings.current
        let folders = Set(listings.map(\.path)).filter { projectPath(of: $0) == path }
        return listings.filter { folders.contains($0.path) }.flatMap { $0.record?.ownClaudeIDs ?? [$0.id] }
    }

    private func ids(fitting filter: SessionFilter, in window: Window) throws -> (ids: [String], total: Int) {
        var listings = reading { $0.listings(fitting: filter) }
        if let id = try filter.projectId.map({ try Identifier.parse($0, as: "projectId") }) {
            let folders = Set(listings.map(\.path)).filter { projectID(of: projectPath(of: $0)) == id }
            listings.removeAll { !folders.contains($0.path) }
        }
        if let search = filter.search {
            let words = search.prefix(200).split(whereSeparator: \.isWhitespace).map {
                SessionListing.folded(String($0))
            }
            listings.removeAll { !$0.mentions(words) }
        }
        return (listings.dropFirst(window.offset).prefix(window.limit).map(\.id), listings.count)
    }
}
