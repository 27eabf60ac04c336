import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// A folder on the server. Nothing of it is kept on the phone.
@MainActor @Observable
public final class FilesModel {
    public private(set) var entries: [FileEntry] = []
    /// Listed on the first screen, since a project may lie outside the home folder.
    public private(set) var projects: [Project] = []
    public private(set) var state = LoadState.loading
    /// With text, `entries` are the files below this folder that have that name.
    public var search = ""
    public private(set) var notice: String?
    private var listing: FileListing?

    private let path: String?
    private let workspace: Workspace
    @ObservationIgnored private var pages = 0

    /// Without a path it is the home folder.
    public init(path: String?, in workspace: Workspace) {
        self.path = path
        self.workspace = workspace
    }

    public var title: String { path.map { Folder(path: $0).name } ?? "Files" }
    public var shownPath: String { listing?.path ?? path ?? "" }
    public var hasMore: Bool { !isSearching && listing?.hasMore == true }

    /// Nil for one that cannot be opened.
    public func screen(for entry: FileEntry) -> HostScreen? {
        entry.refusal != nil ? nil : entry.isDirectory ? .folder(entry.path) : .file(entry.path)
    }

    /// Loads, and again whenever the server comes back, until its task is cancelled. Start it again when `search` changes.
    public func run() async {
        if isSearching, await !workspace.platform.waitForTyping() { return }
        await workspace.lifecycle.whileActive { [self] in await refresh() }
    }

    /// As many pages as were shown, so that the list keeps its place.
    public func refresh() async {
        let words = search
        do {
            if isSearching { return try await find(words) }
            if path == nil {
                projects = try await workspace.connection.perform { try await $0.projects(limit: 8).items }
            }
            var fresh: [FileListing] = []
            for page in 1...max(pages, 1) {
                fresh.append(try await workspace.connection.perform { try await $0.hostFiles(in: path, page: page) })
            }
            guard words == search else { return }
            (entries, pages, notice) = ([], 0, nil)
            fresh.forEach(append)
        } catch {
            if (error as? ILSError)?.code != nil { (entries, listing, state) = ([], nil, .loading) }
            state.fail(with: error)
        }
    }

    public func loadMore() async {
        let page = pages + 1
        guard let next = await workspace.attempt({ try await $0.hostFiles(in: path, page: page) }), page == pages + 1
        else { return }
        append(next)
    }

    private var isSearching: Bool { !search.allSatisfy(\.isWhitespace) }

    private func find(_ words: String) async throws {
        let found = try await workspace.connection.perform { try await $0.findFiles(words, in: path) }
        guard words == search else { return }
        (entries, notice, state) = (found.items, found.notice, found.items.isEmpty ? .empty(.fileSearch) : .loaded)
    }

    /// A folder that changes between two pages can repeat an entry.
    private func append(_ page: FileListing) {
        let known = Set(entries.map(\.id))
        entries += page.items.filter { !known.contains($0.id) }
        (listing, pages, state) = (page, pages + 1, entries.isEmpty ? .empty(.folder) : .loaded)
    }
}
