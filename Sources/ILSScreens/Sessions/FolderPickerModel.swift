import ILSKit
import ILSShared
import Observation

/// Chooses a folder on the server. `path` is the choice, and `listing` shows what is inside it.
@MainActor @Observable
public final class FolderPickerModel {
    public var path = ""
    public private(set) var listing: FolderListing?
    public private(set) var problem: String?

    private let workspace: Workspace

    init(in workspace: Workspace) { self.workspace = workspace }

    public func open(_ path: String) async {
        self.path = path
        do {
            let loaded = try await workspace.connection.perform { try await $0.folders(in: path) }
            if self.path == path { (self.path, listing, problem) = (loaded.path, loaded, nil) }
        } catch {
            if self.path == path, !(error is CancellationError) { problem = error.sentence }
        }
    }

    /// In the folder that was used last, or else at home.
    func start() async {
        let first = path.isEmpty ? workspace.recent.loaded.newestFirst.first?.projectPath ?? "~" : path
        await open(first)
        if listing == nil, path == first, workspace.connection.state == .online { await open("~") }
    }
}
