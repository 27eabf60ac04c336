import ClaudeCode
import Foundation
import ILSCore
import ILSPresentation
import ILSShared

/// Joins a record with what the disk says.
extension SessionRecord {
    /// Nil for a transcript without a conversation.
    package init?(terminal claudeID: String, facts: TranscriptFacts) {
        guard let folder = facts.folder, let firstAt = facts.firstAt else { return nil }
        self.init(id: claudeID, path: folder, claudeIDs: [claudeID], createdAt: firstAt)
        (source, beganInTerminal) = (.external, true)
        (firstPrompt, forkedFrom) = (facts.firstPrompt, facts.forkOf)
        lastActiveAt = facts.lastAt ?? firstAt
    }

    /// Whether an external process has the session open, or has written to it since ILS's last turn.
    package func isBehind(_ facts: TranscriptFacts) -> Bool {
        source == .external || (!status.isBusy && facts.lastAt ?? lastActiveAt > lastActiveAt)
    }

    func isArchived(lastActiveAt: Date) -> Bool { archivedThrough.map { lastActiveAt <= $0 } == true }

    func lastActive(with transcript: IndexedFile?) -> Date {
        max(lastActiveAt, own(transcript)?.facts.lastAt ?? lastActiveAt)
    }

    /// `transcript` is the latest of its segments that has one.
    package func session(transcript: IndexedFile?, holder: SessionHolder?) -> Session {
        let facts = own(transcript)?.facts
        var session = Session(id: id, projectPath: path, createdAt: createdAt)
        session.claudeSessionId = totalCostUSD == nil && !beganInTerminal ? nil : claudeID
        session.resumeCommand = session.claudeSessionId.map { ClaudeHome.resumeCommand(for: $0, in: path) }
        session.name = name ?? facts?.title.map { Wording.oneLine($0, limit: SessionRules.nameLimit) }
        // An external session's first prompt may still have been a command when the record was made.
        let original = beganInTerminal && segments.count == 1 ? facts?.firstPrompt : nil
        session.firstPrompt = original.map { Wording.oneLine($0, limit: 200) } ?? firstPrompt
        session.encodedProjectPath = own(transcript)?.name.project ?? ClaudeHome.encodedName(of: path)
        session.gitBranch = transcript?.facts.gitBranch
        session.model = options.model ?? (beganInTerminal ? facts?.model : nil)
        session.fallbackModel = options.fallbackModel
        session.permissionMode = options.permissionMode ?? .default
        session.systemPrompt = options.systemPrompt
        session.maxBudgetUSD = options.maxBudgetUSD
        session.maxTurns = options.maxTurns
        (session.effort, session.fastMode) = (options.effort, options.fastMode)
        session.continuesAfterLimit = options.continuesAfterLimit
        session.limit = status.isBusy ? nil : limit?.shown
        session.scheduledJobs = jobs.isEmpty ? nil : jobs.count
        session.source = source
        session.pinned = isPinned
        session.isArchived = isArchived(lastActiveAt: lastActive(with: transcript)) ? true : nil
        session.isUnread = outcome.isUnread ? true : nil
        (session.lastReply, session.lastChanges) = (outcome.words, outcome.changes)
        session.forkedFrom = forkedFrom
        // A turn of ILS's own goes on until the terminal sends something.
        session.isLive = holder == nil || status.isBusy ? nil : true
        session.status = status.isBusy ? status : holder?.status ?? status
        let hasGoneBack = !retiredIDs.isEmpty || segments.contains { $0.cut != nil }
        session.messageCount = hasGoneBack ? messageCount : max(messageCount, own(transcript)?.counts.messages ?? 0)
        session.context = source == .ils ? context : nil
        session.totalCostUSD = totalCostUSD
        session.lastActiveAt = lastActive(with: transcript)
        session.deletedAt = deletedAt
        session.backgroundTasks = backgroundTasks
        if let facts, isBehind(facts) {
            session.model = facts.model
            session.permissionMode = facts.permissionMode.map(PermissionMode.init) ?? session.permissionMode
            if source == .external { session.totalCostUSD = facts.costUSD ?? totalCostUSD }
        }
        return session
    }

    private func own(_ transcript: IndexedFile?) -> IndexedFile? {
        transcript.flatMap { ownClaudeIDs.contains($0.claudeID) ? $0 : nil }
    }
}

extension ServiceSettings {
    /// The mode that the session last had in the user's terminal, as far as ILS can offer it.
    package func usableMode(from facts: TranscriptFacts?) -> PermissionMode? {
        facts?.permissionMode.map(PermissionMode.init).map { mode in
            PermissionMode.known.contains(mode) && (try? checkAllowed(mode)) != nil ? mode : .default
        }
    }
}
