import Foundation
import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The folders that have sessions. There are hundreds at most, so all are loaded and the filter works offline.
@MainActor @Observable
public final class ProjectListModel {
    public var search = ""

    private var all: [Project] = []
    private var loadState = LoadState.loading
    private let workspace: Workspace

    static let cacheName = "projects"

    public init(in workspace: Workspace) { self.workspace = workspace }

    /// The most recently used first.
    public var items: [Project] {
        let words = search.split(whereSeparator: \.isWhitespace)
        return all.filter { project in
            words.allSatisfy { project.path.range(of: $0, options: [.caseInsensitive, .diacriticInsensitive]) != nil }
        }
    }

    public var state: LoadState {
        guard loadState == .loaded, items.isEmpty else { return loadState }
        let noMatch = EmptyNote(title: "Nothing found", advice: "No project has this in its name or path.")
        return .empty(all.isEmpty ? .projects : noMatch)
    }

    /// Shows what was loaded last time, then keeps it fresh until its task is cancelled.
    public func run() async {
        if let cached: [Project] = await workspace.cache.load(Self.cacheName), loadState == .loading {
            (all, loadState) = (cached, .loaded)
        }
        await workspace.keepFresh { [self] in await refresh() }
    }

    /// Handles pull-to-refresh. The server rescans its disk first.
    public func rescan() async {
        await workspace.rescan()
        await refresh()
    }

    public func refresh() async {
        do {
            all = try await workspace.connection.perform { try await fetchAll(with: $0) }
            loadState = .loaded
            workspace.cache.save(all, as: Self.cacheName)
        } catch {
            loadState.fail(with: error)
        }
    }

    private func fetchAll(with client: ILSClient) async throws -> [Project] {
        var (projects, known) = ([Project](), Set<String>())
        for number in 1... {
            let page = try await client.projects(page: number, limit: 500)
            projects += page.items.filter { known.insert($0.id).inserted }
            if !page.hasMore { break }
        }
        return projects
    }
}
