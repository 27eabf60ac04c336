import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSGit
import ILSHistory
import ILSShared

/// Records the turns of a terminal's `claude`. The hook tells when one begins, and the session's status when it ends.
package final class ExternalTurns: Sendable {
    /// How long the terminal waits for the snapshot before it sends the prompt.
    private static let patience = Duration.milliseconds(4500)

    private let chat: ChatService
    private let history: HistoryServices
    private let git: SessionGit
    private let clock: any TimeSource
    /// For each session, the task that waits for the end of its turn. Cancelling it ends the turn.
    private let waiting = Locked<[String: Task<RecordedTurn, Never>]>([:])

    init(chat: ChatService, history: HistoryServices, git: SessionGit, clock: any TimeSource) {
        (self.chat, self.history, self.git, self.clock) = (chat, history, git, clock)
    }

    /// Returns when the turn may go ahead.
    package func begin(_ hook: HookTurn) async {
        guard await history.externalSessions.holders(of: hook.claudeID).contains(where: \.isTerminal) else { return }
        let (sessionID, isLate) = (history.catalog.owner(of: hook.claudeID), Locked(false))
        // Outside a repository, the session's folder may be above the one that `cd` has led to.
        let known = history.catalog.session(sessionID)?.projectPath
        let isInWorktree = history.catalog.projectPath(of: hook.folder) != hook.folder
        let folder = known.flatMap { hook.folder.hasPrefix($0 + "/") && !isInWorktree ? $0 : nil } ?? hook.folder
        let earlier = waiting.withLock { $0[sessionID] }
        let begun = Task {
            earlier?.cancel()
            _ = await earlier?.value
            return await git.recorder.begin(nil, in: sessionID, folder: folder) { !isLate.withLock { $0 } }
        }
        let ended = Task {
            let turn = await begun.value
            await waitForEnd(of: hook.claudeID, since: turn.startedAt)
            // In a task of its own, since this one may have been cancelled.
            let ending = Task { await git.recorder.end(turn, usedTools: true) }
            if !Task.isCancelled { git.checks.noteEnd(of: .terminal, in: sessionID, turns: [ending]) }
            return await ending.value
        }
        waiting.withLock { $0[sessionID] = ended }
        Task { await finish(ended, in: sessionID) }
        if await value(of: begun, within: Self.patience) == nil { isLate.withLock { $0 = true } }
    }

    private func waitForEnd(of claudeID: String, since start: Date) async {
        var changes = history.catalog.changes.listen().makeAsyncIterator()
        repeat {
            guard let holder = history.catalog.holder(of: claudeID) else { return }
            if !holder.status.isBusy, holder.statusSince ?? .distantPast > start { return }
        } while await changes.next() != nil
    }

    /// Finds the turn's messages by their time, since the hook is not told their ids.
    private func finish(_ ended: Task<RecordedTurn, Never>, in sessionID: String) async {
        var turn = await ended.value
        waiting.withLock { if $0[sessionID] == ended { $0[sessionID] = nil } }
        let span = turn.startedAt...max(turn.startedAt, turn.endedAt ?? clock.now)
        // The transcript may be written seconds later.
        for seconds in [0, 0.25, 1, 2, 4] {
            try? await clock.sleep(for: .seconds(seconds))
            guard let session = try? await chat.session(sessionID),
                let reply = try? await session.messages(.last(50)).items.last(where: {
                    $0.role == .assistant && span.contains($0.createdAt)
                })
            else { continue }
            if case .toolUse? = reply.blocks.last, seconds < 4 { continue }
            (turn.messageID, turn.replyID) = ((try? await session.prompt(leadingTo: reply.id))?.id, reply.id)
            git.recorder.save(turn)
            return await session.announceChanges(of: turn)
        }
    }
}
