import ClaudeCode
import HostSystem
import ILSShared

/// The prompts of a terminal that has this session open. To clients they are approvals like any other.
extension ChatSession {
    struct TerminalPrompt {
        let request: ApprovalRequest
        let dialog: TerminalDialog
        let answers: AsyncStream<PermissionAnswer>.Continuation
    }

    /// Waits for the answer. Nil if the desk was first, or if the task is cancelled.
    func ask(_ request: ApprovalRequest, as permission: Permission, shownIn dialog: TerminalDialog) async
        -> PermissionAnswer?
    {
        let (answers, continuation) = AsyncStream<PermissionAnswer>.makeStream()
        terminalPrompts[permission.requestId] = TerminalPrompt(request: request, dialog: dialog, answers: continuation)
        announce(permission)
        let watch = Task {
            await dialog.waitUntilClosed()
            settleTerminalPrompt(permission.requestId, with: nil)
        }
        defer { watch.cancel() }
        for await answer in answers { return answer }
        return nil
    }

    /// The desk may have answered since the last look, and then nobody must be told that their answer counted.
    func answerTerminalPrompt(_ requestID: String, with answer: PermissionAnswer) async throws {
        if let request = terminalPrompts[requestID]?.request { try await checkStillAsShown(request, before: answer) }
        let isOpen = await terminalPrompts[requestID]?.dialog.isOpen() == true
        guard settleTerminalPrompt(requestID, with: isOpen ? answer : nil), isOpen else {
            throw ApprovalBoard.alreadySettled
        }
    }

    @discardableResult
    private func settleTerminalPrompt(_ requestID: String, with answer: PermissionAnswer?) -> Bool {
        guard let prompt = terminalPrompts.removeValue(forKey: requestID) else { return false }
        if let answer { prompt.answers.yield(answer) }
        prompt.answers.finish()
        announceSettling(of: requestID, as: answer?.decision ?? .withdrawn)
        return true
    }
}
