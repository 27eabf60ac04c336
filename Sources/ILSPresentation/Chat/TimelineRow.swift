import Foundation
import ILSShared

/// One thing on the chat screen. Its id stays the same for as long as it is shown, also when a reply stops streaming.
public struct TimelineRow: Equatable, Identifiable, Sendable {
    public enum Content: Equatable, Sendable {
        case prompt(messageID: String, text: String, delivery: Delivery?)
        /// The names of the files that went with a prompt.
        case files([String])
        /// A stretch of prose. A reply may have several, and code between them.
        case reply(markdown: String)
        case code(CodePiece)
        /// While it streams, only its latest words.
        case thinking(Thinking)
        case tool(ToolCall)
        case steps(FoldedSteps)
        case checklist(Checklist)
        case image(BlockAddress)
        case approval(ApprovalCard)
        case notice(String, Tone)
        /// Leads to all of a long text whose row above has only the start.
        case wholeText(BlockAddress)
        case continuation(ContinueOffer)
        /// Claude is working on a prompt sent at `since`. `tokens` estimates its output so far.
        case activity(since: Date?, tokens: String?)
        /// What a turn changed. It opens the review of the turn with this message.
        case changes(TurnChanges, messageID: String)
        /// The message actions button, which follows a turn's last reply.
        case actions
        /// Asks again, after the last turn has failed.
        case retry
    }

    public let id: String
    public let content: Content
    /// Nil for what is not, or not yet, part of a message.
    public var messageID: String?
    /// For a tool call, the message with its result.
    public var resultID: String?
    /// Whether the user sent it, which aligns it to the user's side.
    public var isUsers = false
    /// Whether it continues the reply in the row above, and is drawn without a gap.
    public var continues = false

    /// The user's own command shows its output without a tap.
    public var startsOpen: Bool { if case .tool(let call) = content { call.isUsers } else { false } }

    public func belongs(toMessage messageID: String) -> Bool {
        guard case .steps(let steps) = content else { return self.messageID == messageID || resultID == messageID }
        return steps.rows.contains { $0.belongs(toMessage: messageID) }
    }
}

/// The model's reasoning, which is shown folded.
public struct Thinking: Equatable, Sendable {
    public let markdown: String
    public let isStreaming: Bool
    let length: Int

    public var title: String { "Thinking · \(Wording.count(length, "character"))" }
}
