import ClaudeCode
import Foundation
import HostSystem
import ILSChat
import ILSCore
import ILSGit
import ILSHistory
import ILSPresentation
import ILSShared

/// Decides which session events become alerts, and when.
struct AlertRules: Sendable {
    /// If the user saw a prompt and left it unanswered, its alert is sent this long after they last viewed the session.
    private static let reminderSeconds = 60.0

    let news: SessionNews.Stream
    let library: TranscriptLibrary
    let approvals: PendingApprovals
    let checks: CheckService
    let alerts: AlertService
    let ledger: AlertLedger
    let viewers: Viewers
    let clock: any TimeSource
    let log: Log

    private var catalog: SessionCatalog { library.catalog }

    /// Returns when its task is cancelled.
    func run() async {
        await withDiscardingTaskGroup { group in
            for (id, alert) in ledger.endings {
                group.addTask { try? await raise(ending: alert, id: id, at: clock.now) }
            }
            for await (item, sessionID, time) in news {
                group.addTask {
                    do {
                        try await consider(item, in: sessionID, at: time)
                    } catch {
                        if !Task.isCancelled { log.error("alert.failed", error) }
                    }
                }
            }
        }
    }

    private func consider(_ item: SessionNews.Item, in sessionID: String, at time: Date) async throws {
        let settings = try await alerts.settings()
        if !settings.hasChannel, try await !alerts.isLinked() { return }
        switch item {
        case .asked(var permission):
            let requestID = permission.requestId
            let isWaiting = { @Sendable in approvals.waiting.contains { $0.requestId == requestID } }
            permission.projectPath = catalog.session(sessionID)?.projectPath
            guard ledger.hasAlerted(approval: requestID) else {
                return try await raise(.approval(permission), in: sessionID, at: time, while: isWaiting)
            }
            // An earlier server sent its alert.
            for channel in try await alerts.apns.channels() { channel.withdraw(requestID, after: isWaiting) }
        case .finished(let reply, let wasScheduled):
            guard wasScheduled || settings.choices.finishedTurns == true else { return }
            try await raise(ending: Alert.finished(reply: reply).about(nil, id: sessionID), at: time)
        case .failed(let failure, let limit):
            try await raise(
                ending: Alert.failed(failure.code, reason: failure.message, limit: limit).about(nil, id: sessionID),
                at: time)
        case .commandEnded(let run, let kind, let work):
            let wanted: [SessionNews.Work?: Bool?] = [
                .chat: settings.choices.finishedTurns, .terminal: settings.choices.terminalTurns,
            ]
            guard run.status == .failed || wanted[work, default: true] == true else { return }
            try await raise(
                ending: Alert.ended(run, kind, followsTurn: work != nil).about(nil, id: sessionID), at: time)
        case .scheduleBlocked(let schedule):
            try await raise(ending: .blocked(schedule), at: time)
        case .externalSessionChanged(let before, let now) where now.status == .idle:
            guard let alert = try await ending(of: now, since: before?.statusSince) else { return }
            guard alert.kind != .finished || settings.choices.terminalTurns == true else { return }
            try await raise(alert, in: sessionID, at: clock.now) {
                catalog.holder(of: now.claudeID)?.status.isBusy != true
            }
        case .externalSessionChanged(let before, let now):
            guard now.asksPermission || (now.status == .waiting && before?.status == .running) else { return }
            // Wait for the hook, if it is installed, to create an approval card, which has its own alert.
            try await clock.sleep(for: .seconds(4))
            try await raise(.waitingInTerminal, in: sessionID, at: clock.now) {
                catalog.holder(of: now.claudeID) == now
                    && !approvals.waiting.contains { $0.sessionId == sessionID && !$0.isAboutProjectServer }
            }
        }
    }

    /// The alert for how an external session's turn ended. Only the transcript says that, and on a busy machine it is
    /// written seconds after the status changes.
    private func ending(of terminal: SessionHolder, since: Date?) async throws -> Alert? {
        let since = since ?? clock.now - 4
        for seconds in [1, 2, 4, 8] {
            try await clock.sleep(for: .seconds(seconds))
            // If the status has changed again, that change is handled as its own event.
            guard seconds == 1 || catalog.holder(of: terminal.claudeID) == terminal else { break }
            if let alert = try await writtenEnding(of: terminal, since: since) { return alert }
        }
        return nil
    }

    private func writtenEnding(of terminal: SessionHolder, since: Date) async throws -> Alert? {
        guard let name = await library.name(of: terminal.claudeID) else { return nil }
        let entry = try await offload {
            try library.folders.locate(name).flatMap { try Transcript(path: $0.path).closingEntry() }
        }
        // A session that has just been resumed ends with an old reply.
        guard let entry, entry.createdAt >= since else { return nil }
        return entry.failure.map { .failed($0, reason: entry.text, limit: nil) } ?? .finished(reply: entry.text)
    }

    /// If the server ends first, the next one raises it.
    private func raise(ending alert: Alert, id: String = Identifier.make(), at time: Date) async throws {
        ledger.note(ending: alert, id: id)
        defer { if !Task.isCancelled { ledger.note(ending: nil, id: id) } }
        guard let sessionID = alert.sessionID else { return try await alerts.send(alert) { true } }
        try await raise(alert, in: sessionID, at: time)
    }

    /// Delays an alert while someone may be viewing the session, and drops it once it is known that they were.
    private func raise(
        _ given: Alert, in sessionID: String, at raisedAt: Date, while holds: @escaping @Sendable () -> Bool = { true }
    )
        async throws
    {
        var alert = given
        if alert.kind == .finished {
            if await checks.checksLatestWork(in: sessionID) { return }
            alert = alert.with(check: catalog.session(sessionID)?.check)
        }
        while holds() {
            let attention = await attention(to: sessionID)
            let wasSeen = attention.lastSign > raisedAt
            if wasSeen, !alert.isUrgent { return }
            if wasSeen ? clock.now.timeIntervalSince(attention.lastSign) > Self.reminderSeconds : !attention.mayLast {
                try await alerts.send(alert.about(catalog.session(sessionID), id: sessionID), while: holds)
                if let requestID = alert.requestID, !Task.isCancelled { ledger.noteAlerted(approval: requestID) }
                return
            }
            try await clock.sleep(for: .seconds(1))
        }
    }

    private func attention(to sessionID: String) async -> Attention {
        var attention = viewers.attention(to: sessionID)
        let holder = catalog.holder(of: catalog.storedRecord(sessionID)?.claudeID ?? sessionID)
        if let holder, holder.isTerminal, let lastInput = await offload({ holder.process.lastInput }) {
            attention.include(lastInput: lastInput, at: clock.now)
        }
        return attention
    }
}
