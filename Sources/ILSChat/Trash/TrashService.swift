import ClaudeCode
import HostSystem
import ILSGit
import ILSHistory
import ILSShared

/// Empties the trash. A session's row goes last, so an erasure that fails half-way can be repeated.
package struct TrashService: Sendable {
    let history: HistoryServices
    let chat: ChatService
    let schedules: ScheduleService
    let undo: UndoService
    let claudeHome: ClaudeHome
    private let emptying = AsyncLock()

    package func empty(erasingClaudeFiles: Bool) async throws -> Erasure {
        // In a task of its own, so that a client that leaves does not stop it half-way.
        try await Task { try await emptying.withLock { try await eraseAll(inClaudesFolder: erasingClaudeFiles) } }.value
    }

    private func eraseAll(inClaudesFolder: Bool) async throws -> Erasure {
        // The ledger must have a transcript's usage before that goes. This can take long, so all else is decided after it.
        guard await history.indexer.catchUp() else {
            throw APIError(.unavailable, "The history is still being read. Empty the trash when that is done.")
        }
        var erasure = Erasure()
        let records = history.catalog.records
        var spared = records.filter { $0.deletedAt == nil }
        var doomed = records.filter { $0.deletedAt != nil }
        // One that stays may need another in turn.
        while let (record, reason) = doomed.lazy.compactMap({ record in
            obstacle(to: record, besides: spared).map { (record, $0) }
        }).first {
            erasure.kept.append("“\(history.catalog.session(of: record).title)” stays in the trash, since \(reason).")
            doomed.removeAll { $0.id == record.id }
            spared.append(record)
        }
        guard !doomed.isEmpty else { return erasure }
        guard await chat.beginErasing(doomed).count == doomed.count else {
            // One has just been restored, and may need another.
            await chat.endErasing()
            throw APIError(.conflict, "The trash has just changed, so nothing was erased. Look at it, and try again.")
        }
        do {
            try await erase(doomed, inClaudesFolder: inClaudesFolder)
        } catch {
            await chat.endErasing()
            throw error
        }
        await chat.endErasing()
        erasure.erased = doomed.count
        return erasure
    }

    private func obstacle(to record: SessionRecord, besides spared: [SessionRecord]) -> String? {
        let own = Set(record.ownClaudeIDs)
        if own.contains(where: { history.catalog.holder(of: $0) != nil }) { return "a terminal has it open" }
        let fork = spared.first { $0.segments.contains { own.contains($0.claudeID) } }
        return fork.map { "its fork “\(history.catalog.session(of: $0).title)” shows its messages" }
    }

    private func erase(_ records: [SessionRecord], inClaudesFolder: Bool) async throws {
        let claudeIDs = Set(records.flatMap(\.ownClaudeIDs))
        for record in records {
            for schedule in await schedules.list(sessionID: record.id) { try await schedules.remove(schedule.id) }
            try await chat.removeAttachments(of: record.id)
            try await undo.removeCopies(of: record.id)
        }
        if inClaudesFolder { try await claudeHome.eraseSideFiles(of: claudeIDs) }
        try await history.retention.erase(claudeIDs, inClaudesFolder: inClaudesFolder)
        await history.indexer.rebuild()
        try await history.ledger.removeNames(of: claudeIDs)
        try await history.store.erase(records)
    }
}
