import HostSystem
import ILSShared

/// The pending approvals of all sessions, and the ids of the most recently resolved ones.
package final class PendingApprovals: Sendable {
    static let alreadySettled = APIError(.conflict, "This request was already answered or withdrawn.")

    private let state = Locked<(waiting: [Permission], settled: [String])>(([], []))

    package var waiting: [Permission] { state.withLock { $0.waiting } }

    /// Replaces any approval with the same id.
    package func post(_ permission: Permission) {
        state.withLock { state in
            if let index = state.waiting.firstIndex(where: { $0.requestId == permission.requestId }) {
                state.waiting[index] = permission
            } else {
                state.waiting.append(permission)
            }
        }
    }

    func settle(_ requestID: String) {
        state.withLock { state in
            state.waiting.removeAll { $0.requestId == requestID }
            state.settled = state.settled.suffix(999) + [requestID]
        }
    }

    package func session(awaiting requestID: String) throws -> String {
        let isIt = { (id: String) in id.lowercased() == requestID.lowercased() }
        return try state.withLock { state in
            if let permission = state.waiting.first(where: { isIt($0.requestId) }) { return permission.sessionId }
            throw state.settled.contains(where: isIt)
                ? Self.alreadySettled : APIError(.notFound, "No such request is waiting.")
        }
    }
}
