import ClaudeCode
import HostSystem
import ILSCore
import ILSGit

/// The recording of one turn of a chat, from before its first tool until its end.
struct TurnRecording: Sendable {
    /// The prompt that began the turn, and the model's latest reply in it.
    var messageID: String?
    var replyID: String?
    var usedTools = false
    /// Keeps the tools back until `begun` has its value.
    let hold: ToolHold?
    let begun: Task<RecordedTurn, Never>
    private let go: AsyncStream<String?>.Continuation?

    /// The snapshot is taken once `start` is called, so that it does not compete with the reply's first words.
    init(in sessionID: String, folder: String, hold: ToolHold, isLate: Bool, recorder: TurnRecorder) {
        let (signal, go) = AsyncStream<String?>.makeStream()
        (self.hold, self.go) = (hold, go)
        begun = Task {
            let messageID = await signal.first { _ in true } ?? nil
            return await recorder.begin(messageID, in: sessionID, folder: folder) { hold.release() && !isLate }
        }
    }

    /// For a turn that follows another without a pause.
    init(
        following last: Task<EndedTurn, Never>, hold: ToolHold, messageID: String?, isLate: Bool, recorder: TurnRecorder
    ) {
        (self.hold, self.messageID, go, usedTools) = (hold, messageID, nil, true)
        begun = Task {
            let last = await last.value
            return recorder.begin(
                messageID, following: last.turn, wasOvertaken: !(hold.release() && last.wasInTime) || isLate)
        }
    }

    /// For a turn that an earlier server began.
    init(resuming turn: RecordedTurn) {
        (messageID, hold, go, usedTools) = (turn.messageID, nil, nil, true)
        begun = Task { turn }
    }

    /// Only the first call counts.
    func start() {
        go?.yield(messageID)
        go?.finish()
    }
}

struct EndedTurn: Sendable {
    let turn: RecordedTurn
    /// Whether its last snapshot was complete before any tool of a later turn ran.
    let wasInTime: Bool
}
