import ClaudeCode
import HostSystem
import ILSCore
import ILSGit
import ILSShared

/// Has a snapshot taken before and after each turn, and tells clients what the turn changed.
extension ChatSession {
    /// How long the snapshot waits for the reply's first words, and how long a turn's end or a message waits for it.
    private static let headStart = Duration.milliseconds(300)
    private static let endPatience = Duration.seconds(2)
    private static let sendPatience = Duration.milliseconds(4500)

    private var runsHooks: Bool { process?.facts.limits.disablesHooks != true && process?.policyForbidsHooks != true }

    /// Call it before anything can make a tool run. It does nothing while a turn is being recorded.
    func beginRecording(of messageID: String?, inNewFolder: Bool = false) {
        guard recording == nil else { return }
        let (hold, isLate) = (ToolHold(in: supervisor.checkpoints.folder(of: id)), turn.isCatchingUp)
        if let last = endedTurns.last, !inNewFolder {
            recording = TurnRecording(
                following: last, hold: hold, messageID: messageID, isLate: isLate, recorder: git.recorder)
        } else {
            recording = TurnRecording(in: id, folder: record.path, hold: hold, isLate: isLate, recorder: git.recorder)
            recording?.messageID = messageID
        }
    }

    func noteTurnStarted() {
        beginRecording(of: turn.queue.first?.id)
        Task { [clock, recording] in
            try? await clock.sleep(for: Self.headStart)
            recording?.start()
        }
    }

    /// Without hooks nothing can keep a tool back, so the message itself waits for the snapshot.
    func recordBeforeSendingIfNeeded(_ messageID: String?) {
        guard !runsHooks, !turn.isBusy else { return }
        let earlier = preparation
        holdMessages {
            await earlier?.value
            await self.takeSnapshotNow(before: messageID)
        }
    }

    func noteForRecording(_ entry: Entry, as messageID: String) {
        recording?.start()
        if entry.role == .assistant { recording?.replyID = messageID }
        for block in entry.blocks {
            switch block {
            case .toolUse:
                recording?.usedTools = true
                if !runsHooks { recording?.hold?.release() }
            // If the hold is still in force by now, it has not worked.
            case .toolResult: recording?.hold?.release()
            default: break
            }
        }
    }

    /// Waits for the snapshot, so that an edit made after clients have seen the end is not taken for Claude's.
    func endRecordingOfTurn() async {
        let usedTools = recording?.usedTools == true
        guard let ending = endRecording(), usedTools, turn.stop == nil else { return }
        _ = await value(of: ending, within: Self.endPatience)
    }

    /// Call it when the session stops being busy, before that is announced.
    func endRecordingOfWork() {
        endRecording()
        let turns = turn.stop == nil ? endedTurns.map { ended in Task { await ended.value.turn } } : []
        git.checks.noteEnd(of: isScheduledRun ? .schedule : .chat, in: id, turns: turns)
        endedTurns = []
    }

    @discardableResult
    func endRecording() -> Task<EndedTurn, Never>? {
        guard let ended = recording.take() else { return nil }
        ended.start()
        // The CLI may go straight on with the next turn.
        let hold = ended.usedTools ? ToolHold(in: supervisor.checkpoints.folder(of: id)) : nil
        let ending = Task { [isUnseen = turn.isCatchingUp] in
            var turn = await ended.begun.value
            (turn.messageID, turn.replyID) = (ended.messageID ?? ended.replyID, ended.replyID)
            turn = await git.recorder.end(turn, usedTools: ended.usedTools, unseen: isUnseen)
            let wasInTime = hold?.release() ?? true
            announceChanges(of: turn)
            return EndedTurn(turn: turn, wasInTime: wasInTime)
        }
        endedTurns.append(ending)
        return ending
    }

    func announceChanges(of turn: RecordedTurn) {
        guard let changes = turn.changes else { return }
        edit { $0.outcome.changes = changes.files > 0 ? changes : $0.outcome.changes }
        var event = SystemEvent(.changes, messageId: turn.replyID ?? turn.messageID)
        event.changes = changes
        publish(.system(event))
    }

    private func takeSnapshotNow(before messageID: String?) async {
        // The user may have stopped the turn meanwhile.
        guard turn.isBusy else { return }
        beginRecording(of: messageID)
        recording?.start()
        if let begun = recording?.begun { _ = await value(of: begun, within: Self.sendPatience) }
    }
}
