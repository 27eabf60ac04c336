import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sheet that shows which files an undo would put back, and then puts back those that are ticked.
@MainActor @Observable
public final class UndoModel {
    public struct Entry: Identifiable, Sendable {
        /// The absolute path.
        public let id: String
        public let name: String
        public let hasChangedSince: Bool
    }

    public let target: UndoTarget
    public let preview: Fetched<Rewind>
    public private(set) var problem: String?

    private let sessionID: String
    private let workspace: Workspace
    /// The files whose tick the user has changed.
    private var flipped: Set<String> = []
    private var isBusy = false

    public init(_ target: UndoTarget, sessionID: String, in workspace: Workspace) {
        (self.target, self.sessionID, self.workspace) = (target, sessionID, workspace)
        preview = Fetched(in: workspace)
    }

    /// Those that need a decision come first.
    public var entries: [Entry] {
        let folder = workspace.knownSession(sessionID)?.projectPath ?? ""
        let paths = (preview.value?.skipped ?? []).map { ($0, true) } + (preview.value?.files ?? []).map { ($0, false) }
        return paths.map { Entry(id: $0, name: Rewind.name(of: $0, in: folder), hasChangedSince: $1) }
    }

    public var canUndo: Bool { !isBusy && entries.contains(where: isTicked) }

    public func isTicked(_ entry: Entry) -> Bool { entry.hasChangedSince == flipped.contains(entry.id) }

    public func toggle(_ entry: Entry) { flipped.formSymmetricDifference([entry.id]) }

    public func load() async {
        flipped = []
        await preview.loadOnce { [target, sessionID] in
            switch target {
            case .rewind(let request): try await $0.previewRewind(request, in: sessionID)
            case .pastRewind(let id): try await $0.previewUndoRewind(id, in: sessionID)
            }
        }
    }

    public func undo() async {
        guard canUndo else { return }
        (isBusy, problem) = (true, nil)
        defer { isBusy = false }
        // With the ticks as they came, the server looks again at which files have changed since.
        let paths = flipped.isEmpty ? nil : entries.filter(isTicked).map(\.id)
        do {
            let result = try await workspace.connection.perform { client in
                switch target {
                case .rewind(var request):
                    request.paths = paths
                    return try await client.rewind(request, in: sessionID)
                case .pastRewind(let id): return try await client.undoRewind(id, paths: paths, in: sessionID)
                }
            }
            close()
            announce(result)
        } catch {
            problem = error.sentence
        }
    }

    /// The user may have closed it meanwhile, and opened another.
    public func close() {
        if workspace.navigation.sheet == .undo(target, sessionID: sessionID) { workspace.navigation.sheet = nil }
    }

    private func announce(_ result: Rewind) {
        workspace.undoCount += 1
        let problems = (result.notes ?? []).filter { preview.value?.notes?.contains($0) != true }
        let text = ([result.outcome] + problems).joined(separator: " ")
        guard let id = result.undoId else { return workspace.toasts.show(text) }
        workspace.toasts.show(text, tone: problems.isEmpty ? .neutral : .warning) { [weak workspace, sessionID] in
            workspace?.navigation.present(.undo(.pastRewind(id: id), sessionID: sessionID))
        }
    }
}
