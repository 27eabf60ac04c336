import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The sessions that are ticked in a list, to be archived or deleted together.
@MainActor @Observable
public final class SessionSelection {
    /// Nil while the list is not selecting.
    public private(set) var ids: Set<String>?

    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    public func toggleSelecting() { ids = ids == nil ? [] : nil }
    /// Call it when the list's filter changes, so that nothing is ticked out of sight.
    public func untickAll() { ids = ids.map { _ in [] } }
    public func toggle(_ id: String) { ids?.formSymmetricDifference([id]) }

    public func perform(_ action: SessionAction) async {
        guard action == .delete else { return await carryOut(action) }
        workspace.confirmation.ask(HomePhrase.deleteSeveral, button: action.label) { [self] in await carryOut(action) }
    }

    /// One that refuses stays ticked.
    private func carryOut(_ action: SessionAction) async {
        for id in ids ?? [] {
            if let change = action.change {
                let changed = await workspace.attempt { try await $0.call(Routes.updateSession, id: id, body: change) }
                guard let changed else { continue }
                workspace.note(changed)
            } else {
                guard await workspace.attempt({ try await $0.deleteSession(id) }) != nil else { continue }
                workspace.forget(id)
            }
            ids?.remove(id)
        }
        if ids?.isEmpty == true { ids = nil }
        await workspace.refreshLists()
    }
}
