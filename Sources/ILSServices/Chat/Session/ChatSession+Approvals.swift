import ClaudeCode
import Cryptography
import HostSystem
import ILSPresentation
import ILSShared

/// Approvals wait for as long as it takes, whoever is connected. The first answer wins.
extension ChatSession {
    func ask(_ request: ApprovalRequest) async {
        let permission = await request.asShown(in: id)
        guard run?.approvals.contains(where: { $0.id == request.id }) == false else { return }
        run?.approvals.append(request)
        announce(permission)
    }

    func answer(_ requestID: String, with answer: PermissionAnswer) async throws {
        let key = requestID.lowercased()
        if terminalPrompts[key] != nil { return try await answerTerminalPrompt(key, with: answer) }
        if serverQuestions[key] != nil { return try await answerServerQuestion(key, with: answer) }
        guard let request = run?.approvals.first(where: { $0.id.lowercased() == key }) else {
            throw ApprovalBoard.alreadySettled
        }
        try await checkStillAsShown(request, before: answer)
        guard let run, run.approvals.contains(where: { $0.id == request.id }) else {
            throw ApprovalBoard.alreadySettled
        }
        run.process.answer(request, with: answer)
        let grantsBefore = record.grants
        edit { $0.grants.add(request.grants(from: answer)) }
        settle(request.id, as: answer.decision)
        publishState()
        if record.grants != grantsBefore { await updateLimits() }
    }

    /// An approval may wait for hours. If its file has changed meanwhile, the card is renewed instead of being allowed.
    func checkStillAsShown(_ request: ApprovalRequest, before answer: PermissionAnswer) async throws {
        guard answer.decision != .deny else { return }
        var now = await request.asShown(in: id)
        guard let shown = context.approvals.waiting.first(where: { $0.requestId == request.id }) else { return }
        now.toolUseId = shown.toolUseId
        guard now != shown || (answer.revision != nil && answer.revision != now.revision) else { return }
        if now != shown { show(now) }
        throw APIError(.conflict, "The file has changed since Claude asked. Look at the change again, then answer.")
    }

    func settle(_ requestID: String, as decision: PermissionDecision) {
        guard let index = run?.approvals.firstIndex(where: { $0.id == requestID }) else { return }
        run?.approvals.remove(at: index)
        announceSettling(of: requestID, as: decision)
    }

    /// Shows a card, and raises its alert.
    func announce(_ permission: Permission) {
        show(permission)
        context.news.post(.asked(permission), in: id)
    }

    /// Takes the place of a card with the same id.
    func show(_ permission: Permission) {
        context.approvals.post(permission)
        context.catalog.changes.post()
        publish(.permission(permission))
    }

    func announceSettling(of requestID: String, as decision: PermissionDecision) {
        context.approvals.settle(requestID)
        context.catalog.changes.post()
        publish(.permissionResolved(PermissionResolution(requestId: requestID, decision: decision)))
    }
}

extension ApprovalRequest {
    /// The question with what it would do to the disk as that is now.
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
