import Foundation
import ILSShared
import Observation

/// Optimistic updates to sessions. They overlay the loaded data and never replace it, so a failed update is rolled back
/// by dropping it, and a concurrent refresh cannot make it flicker.
@MainActor @Observable
final class PendingChanges {
    enum Change {
        case edit((inout Session) -> Void)
        case delete
        case restore
    }

    private var entries: [(key: UUID, sessionID: String, change: Change)] = []

    /// Shows the change while `call` runs, which must note the server's answer before it returns.
    func show(_ change: Change, to sessionID: String, during call: () async -> Void) async {
        let key = UUID()
        entries.append((key, sessionID, change))
        await call()
        entries.removeAll { $0.key == key }
    }

    func shown(_ session: Session) -> Session {
        entries.reduce(into: session) { shown, entry in
            if entry.sessionID == session.id, case .edit(let edit) = entry.change { edit(&shown) }
        }
    }

    func shown(_ sessions: [Session]) -> [Session] {
        entries.isEmpty ? sessions : sessions.filter { !isLeaving($0) }.map(shown)
    }

    private func isLeaving(_ session: Session) -> Bool {
        entries.contains { entry in
            switch entry.change {
            case .edit: false
            case .delete: entry.sessionID == session.id && session.deletedAt == nil
            case .restore: entry.sessionID == session.id && session.deletedAt != nil
            }
        }
    }
}
