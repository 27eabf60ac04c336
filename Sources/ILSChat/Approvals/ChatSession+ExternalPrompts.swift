import ClaudeCode
import HostSystem
import ILSShared

/// Handles the permission prompts of an external process that has this session open. Clients see ordinary approvals.
extension ChatSession {
    /// Waits for the answer. Nil if the prompt was answered in the user's terminal first, or if the task is cancelled.
    package func ask(_ request: ApprovalRequest, as permission: Permission, shownIn dialog: ExternalDialog) async
        -> PermissionAnswer?
    {
        let (answers, continuation) = AsyncStream<PermissionAnswer>.makeStream()
        questions.externalPrompts[permission.requestId] = OpenQuestions.ExternalPrompt(
            request: request, dialog: dialog, answers: continuation)
        announce(permission)
        let watch = Task {
            await dialog.waitUntilClosed()
            // The hook may have asked again, on a new connection.
            guard questions.externalPrompts[permission.requestId]?.dialog === dialog else {
                return continuation.finish()
            }
            settleExternalPrompt(permission.requestId, with: nil)
        }
        defer { watch.cancel() }
        for await answer in answers { return answer }
        return nil
    }

    /// The prompt may have been answered in the user's terminal since the last check. In that case the client must not
    /// be told that its answer counted.
    func answerExternalPrompt(_ requestID: String, with answer: PermissionAnswer) async throws {
        if let request = questions.externalPrompts[requestID]?.request {
            try await checkStillAsShown(request, before: answer)
        }
        let isOpen = await questions.externalPrompts[requestID]?.dialog.isOpen() == true
        guard settleExternalPrompt(requestID, with: isOpen ? answer : nil), isOpen else {
            throw PendingApprovals.alreadySettled
        }
    }

    @discardableResult
    private func settleExternalPrompt(_ requestID: String, with answer: PermissionAnswer?) -> Bool {
        guard let prompt = questions.externalPrompts.removeValue(forKey: requestID) else { return false }
        if let answer { prompt.answers.yield(answer) }
        prompt.answers.finish()
        announceSettling(of: requestID, as: answer?.decision ?? .withdrawn)
        return true
    }
}
