import ClaudeCode
import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Decides which of the sessions' news becomes an alert, and when.
struct SessionWatcher: Sendable {
    /// A prompt that the user saw and left unanswered is sent after all, this long after they last looked.
    private static let reminderSeconds = 60.0

    let context: ChatContext
    let alerts: AlertService
    let viewers: Viewers

    /// Returns when its task is cancelled.
    func run() async {
        await withDiscardingTaskGroup { group in
            for await (item, sessionID) in context.news.items {
                group.addTask {
                    do {
                        try await consider(item, in: sessionID)
                    } catch {
                        if !Task.isCancelled { context.log.error("alert.failed", error) }
                    }
                }
            }
        }
    }

    private func consider(_ item: SessionNews.Item, in sessionID: String) async throws {
        let settings = try await alerts.settings()
        guard settings.hasChannel else { return }
        switch item {
        case .asked(var permission):
            let requestID = permission.requestId
            permission.projectPath = context.catalog.session(sessionID)?.projectPath
            try await raise(.approval(permission), in: sessionID) {
                context.approvals.waiting.contains { $0.requestId == requestID }
            }
        case .finished(let reply):
            if settings.choices.finishedTurns == true { try await raise(.finished(reply: reply), in: sessionID) }
        case .failed(let failure, let resetsAt):
            try await raise(.failed(failure.code, reason: failure.message, resetsAt: resetsAt), in: sessionID)
        case .terminalChanged(let before, let now) where now.status == .idle:
            guard let alert = try await ending(of: now, since: before?.statusSince) else { return }
            guard alert.kind != .finished || settings.choices.terminalTurns == true else { return }
            try await raise(alert, in: sessionID) { context.catalog.holder(of: now.claudeID)?.status.isBusy != true }
        case .terminalChanged(let before, let now):
            guard now.asksPermission || (now.status == .waiting && before?.status == .running) else { return }
            // If the hook is installed, it brings a card, which has an alert of its own.
            try await Task.sleep(for: .seconds(4))
            try await raise(.waitingInTerminal, in: sessionID) {
                context.catalog.holder(of: now.claudeID) == now
                    && !context.approvals.waiting.contains { $0.sessionId == sessionID && !$0.isAboutProjectServer }
            }
        }
    }

    /// How a terminal's turn ended, which only its transcript says, and on a busy machine seconds after its status.
    private func ending(of terminal: SessionHolder, since: Date?) async throws -> Alert? {
        let since = since ?? Date() - 4
        for seconds in [1, 2, 4, 8] {
            try await Task.sleep(for: .seconds(seconds))
            // What has happened since then is news of its own.
            guard seconds == 1 || context.catalog.holder(of: terminal.claudeID) == terminal else { break }
            if let alert = try await writtenEnding(of: terminal, since: since) { return alert }
        }
        return nil
    }

    private func writtenEnding(of terminal: SessionHolder, since: Date) async throws -> Alert? {
        guard let name = await context.library.name(of: terminal.claudeID) else { return nil }
        let entry = try await offload {
            try context.library.folders.locate(name).flatMap { try Transcript(path: $0.path).closingEntry() }
        }
        // A session that has just been resumed ends with an old reply.
        guard let entry, entry.createdAt >= since else { return nil }
        return entry.failure.map { .failed($0, reason: entry.text, resetsAt: nil) } ?? .finished(reply: entry.text)
    }

    /// Holds an alert back while someone may be looking, and drops it once it is known that they were.
    private func raise(_ alert: Alert, in sessionID: String, while holds: @escaping @Sendable () -> Bool = { true })
        async throws
    {
        let raisedAt = Date()
        while holds() {
            let attention = await attention(to: sessionID)
            let wasSeen = attention.lastSign > raisedAt
            if wasSeen, !alert.isUrgent { return }
            if wasSeen ? Date().timeIntervalSince(attention.lastSign) > Self.reminderSeconds : !attention.mayLast {
                return try await alerts.send(
                    alert.about(context.catalog.session(sessionID), id: sessionID), while: holds)
            }
            try await Task.sleep(for: .seconds(1))
        }
    }

    private func attention(to sessionID: String) async -> Attention {
        var attention = viewers.attention(to: sessionID)
        let holder = context.catalog.holder(of: context.catalog.storedRecord(sessionID)?.claudeID ?? sessionID)
        if let holder, holder.isTerminal, let lastInput = await offload({ holder.process.lastInput }) {
            attention.include(lastInput: lastInput)
        }
        return attention
    }
}
