import ClaudeCode
import Cryptography
import HostSystem
import ILSPresentation
import ILSShared

/// Approvals have no timeout, and wait whether or not a client is connected. The first answer wins.
extension ChatSession {
    package func ask(_ request: ApprovalRequest) async {
        let permission = await request.asShown(in: id)
        guard questions.toolCalls.updateValue(request, forKey: request.id) == nil else { return }
        apply(.approvalAsked(id: request.id))
        announce(permission)
    }

    package func answer(_ requestID: String, with answer: PermissionAnswer) async throws {
        let key = requestID.lowercased()
        if questions.externalPrompts[key] != nil { return try await answerExternalPrompt(key, with: answer) }
        if questions.servers[key] != nil { return try await answerServerQuestion(key, with: answer) }
        guard let request = questions.toolCalls.values.first(where: { $0.id.lowercased() == key }) else {
            throw PendingApprovals.alreadySettled
        }
        try request.check(answer)
        try await checkStillAsShown(request, before: answer)
        guard let process, questions.toolCalls[request.id] != nil else {
            throw PendingApprovals.alreadySettled
        }
        process.claude.answer(request, with: answer)
        let grantsBefore = record.grants
        edit { $0.grants.add(request.grants(from: answer)) }
        settle(request.id, as: answer.decision)
        publishState()
        if record.grants != grantsBefore { await updateLimits() }
    }

    /// An approval may wait for hours. If its file has changed meanwhile, the card is updated and the
    /// call is not allowed yet.
    func checkStillAsShown(_ request: ApprovalRequest, before answer: PermissionAnswer) async throws {
        guard answer.decision != .deny else { return }
        var now = await request.asShown(in: id)
        guard let shown = approvals.waiting.first(where: { $0.requestId == request.id }) else { return }
        (now.toolUseId, now.hasFileChanged) = (shown.toolUseId, shown.hasFileChanged)
        guard now != shown || (answer.revision != nil && answer.revision != now.revision) else { return }
        if now != shown {
            now.hasFileChanged = true
            show(now)
        }
        throw APIError(.conflict, "The file has changed since Claude asked. Look at the change again, then answer.")
    }

    func settle(_ requestID: String, as decision: PermissionDecision) {
        process?.facts.mcpQuestions?[requestID] = nil
        guard questions.toolCalls.removeValue(forKey: requestID) != nil else { return }
        apply(.approvalSettled(id: requestID))
        announceSettling(of: requestID, as: decision)
    }

    /// For when no call can be waiting for their answers any more.
    func declineMCPQuestions() {
        for (requestID, question) in process?.facts.mcpQuestions ?? [:] {
            process?.claude.answer(ApprovalRequest(id: requestID, mcpQuestion: question), with: PermissionAnswer(.deny))
            settle(requestID, as: .withdrawn)
        }
    }

    /// Shows a card, and raises its alert.
    package func announce(_ permission: Permission) {
        show(permission)
        news.post(.asked(permission), in: id)
    }

    /// Replaces any card with the same id.
    package func show(_ permission: Permission) {
        approvals.post(permission)
        catalog.changes.post()
        publish(.permission(permission))
    }

    func announceSettling(of requestID: String, as decision: PermissionDecision) {
        approvals.settle(requestID)
        catalog.changes.post()
        publish(.permissionResolved(PermissionResolution(requestId: requestID, decision: decision)))
    }
}

extension ApprovalRequest {
    /// The permission to show, with the change that the tool call would make to the file as it is now.
    func asShown(in sessionID: String) async -> Permission {
        await offload {
            var permission = permission(in: sessionID)
            let change = fileChange
            permission.fileExists = change?.fileExists
            permission.diff = change?.texts.map { UnifiedDiff.hunks(from: $0.old, to: $0.new) }
            let shown = [permission.realPath, permission.diff, permission.fileExists?.description].map { $0 ?? "" }
            permission.revision = Digest.sha256(shown.joined(separator: "\0").utf8).prefix(8).hex
            return permission
        }
    }
}
