import Foundation
import ILSCore
import ILSHistory
import ILSPresentation
import ILSShared

/// Has Claude go on after an interruption or a usage limit.
extension ChatSession {
    /// How long to wait if the time of the reset has already passed by this machine's clock.
    private static let lateResetDelay = 300.0

    /// A second request does nothing, since by then the session has gone on.
    func continueNow() async throws -> Session {
        let stopCount = stopCount
        return try await operations.withLock { lock in
            guard !turn.isBusy, record.limit != nil || [.interrupted, .error].contains(turn.state.status) else {
                return current
            }
            try await readTranscripts()
            try await sendContinuation(
                id: unsent.first { !isShellRecord($0.id) }?.id ?? Identifier.make(), afterStop: stopCount, lock)
            return current
        }
    }

    func setContinuesAfterLimit(_ willContinue: Bool) async throws -> Session {
        try await operations.withLock { _ in
            guard record.limit != nil else {
                throw APIError(.conflict, "This session is not waiting for a usage limit to reset.")
            }
            try await save { $0.limit?.shown.willContinue = willContinue }
            publishState()
            return current
        }
    }

    /// Does nothing if the user has cancelled it meanwhile, or the session has gone on in another way.
    func continueAfter(_ limit: SessionRecord.Limit) async throws {
        try await operations.withLock { lock in
            guard record.limit == limit, !turn.isBusy else { return }
            try await sendContinuation(id: limit.messageID, afterStop: stopCount, lock)
        }
    }

    /// A local command, which calls no model, leaves the limit as it is.
    func noteLimit(after result: TurnResult, failure: ChatFailure?) {
        guard failure?.code == .rateLimited, live.rateLimit?.kind == .error, let reported = live.rateLimit?.resetsAt
        else { return edit { if result.usage.outputTokens > 0 { $0.limit = nil } } }
        // The limit may have been reached, and reset, while no server ran.
        let isCredible = reported > clock.now || process?.isBehind == true
        let limit = UsageLimit(
            resetsAt: isCredible ? reported : clock.now + Self.lateResetDelay,
            willContinue: record.limit?.shown.willContinue ?? (record.options.continuesAfterLimit == true))
        edit { $0.limit = SessionRecord.Limit(limit, reachedAt: clock.now) }
    }

    private func sendContinuation(id messageID: String, afterStop: Int, _ lock: OperationLock.Held) async throws {
        _ = try await send(ContinueOffer.prompt, with: [], id: messageID, afterStop: afterStop, lock)
        edit { $0.limit = nil }
        publishState()
    }
}
