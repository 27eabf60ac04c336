import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// One project and its sessions.
@MainActor @Observable
public final class ProjectModel {
    public private(set) var project: Project?
    public private(set) var state = LoadState.loading
    public let sessions: SessionListModel

    public let id: String
    private let workspace: Workspace

    public init(id: String, in workspace: Workspace) {
        self.id = id
        self.workspace = workspace
        sessions = SessionListModel(.project(id: id), in: workspace)
    }

    public var facts: [(label: String, value: String)] {
        project.map { [("Folder", $0.path), ("Sessions", Wording.number($0.sessionCount))] } ?? []
    }

    /// Shows what was loaded last time, then keeps it fresh until its task is cancelled.
    public func run() async {
        workspace.projectSessions = sessions
        await loadCache()
        await workspace.keepFresh { [self] in await refresh() }
    }

    public func refresh() async {
        await loadProject()
        await sessions.refresh()
    }

    /// Handles pull-to-refresh. The server rescans its disk first.
    public func rescan() async {
        await sessions.rescan()
        await loadProject()
    }

    public func startSession() {
        if let project { workspace.navigation.present(.newSession(folder: project.path)) }
    }

    private func loadProject() async {
        do {
            project = try await workspace.connection.perform { try await $0.project(id) }
            state = .loaded
        } catch {
            if (error as? ILSError)?.code == .notFound { (project, state) = (nil, .loading) }
            state.fail(with: error)
        }
    }

    private func loadCache() async {
        await sessions.loadCache()
        let cached: [Project]? = await workspace.cache.load(ProjectListModel.cacheName)
        if state == .loading, let known = cached?.first(where: { $0.id == id }) { (project, state) = (known, .loaded) }
    }
}
