import ILSShared

/// Turns a timeline into rows on every update. Deltas never change a message, so the rows of messages are cached until
/// one changes.
package struct TimelineLayout: Sendable {
    private struct Inputs: Equatable {
        let messages: [Message]
        let permissions: [Permission]
        let tasks: [SessionTask]
        let state: SessionState
        let folder: String
    }

    private var cache: (inputs: Inputs, taken: [TimelineRow], waiting: [TimelineRow])?
    private var tokens: TokenEstimate?

    package init() {}

    /// From top to bottom. Paths inside `folder` are shown relative to it.
    package mutating func rows(of timeline: Timeline, in folder: String) -> [TimelineRow] {
        let inputs = Inputs(
            messages: timeline.messages, permissions: timeline.permissions, tasks: timeline.tasks,
            state: timeline.state,
            folder: folder)
        if cache?.inputs != inputs {
            var builder = MessageRows(timeline: timeline, folder: folder)
            let (taken, waiting) = (
                timeline.messages.filter { $0.delivery == nil }, timeline.messages.filter { $0.delivery != nil }
            )
            let approvals = timeline.permissions.map {
                TimelineRow(id: "approval.\($0.requestId)", content: .approval(ApprovalCard($0, in: folder)))
            }
            cache = (inputs, builder.rows(of: taken) + builder.shellRows + approvals, builder.rows(of: waiting))
            tokens = inputs.state.status.isBusy ? TokenEstimate(ofLastTurnIn: taken) : nil
        }
        let status = timeline.statusRows(tokens: tokens?.label(adding: timeline.partial))
        return (cache?.taken ?? []) + timeline.partialRows + status + (cache?.waiting ?? [])
    }
}

extension Timeline {
    package func rows(in folder: String) -> [TimelineRow] {
        var layout = TimelineLayout()
        return layout.rows(of: self, in: folder)
    }

    fileprivate var partialRows: [TimelineRow] {
        switch partial.kind {
        case .text: return TimelineRow.rows(of: streamed.pieces, id: streamed.rowID, messageID: nil)
        case .thinking where streamed.length > 0:
            let latest = String(partial.text.unicodeScalars.suffix(200))
            return [
                TimelineRow(
                    id: streamed.rowID,
                    content: .thinking(Thinking(markdown: latest, isStreaming: true, length: streamed.length)))
            ]
        default: return []
        }
    }

    fileprivate func statusRows(tokens: String?) -> [TimelineRow] {
        // Once the limit has ended the turn, its failure and the offer to continue say the same.
        let limit = (state.limit == nil ? rateLimit : nil).map {
            TimelineRow(id: "limit", content: .notice(ChatWording.rateLimit($0), $0.kind == .error ? .error : .warning))
        }
        let offer = ContinueOffer(state).map { TimelineRow(id: "continue", content: .continuation($0)) }
        return [limit, statusContent(tokens: tokens).map { TimelineRow(id: "status", content: $0) }, offer].compactMap {
            $0
        }
    }

    private func statusContent(tokens: String?) -> TimelineRow.Content? {
        switch state.status {
        case .running:
            let prompt = messages.last { $0.isPrompt && $0.delivery == nil }
            return retry.map { .notice(ChatWording.retry($0), .warning) }
                ?? .activity(since: prompt?.createdAt, tokens: tokens)
        case .waiting:
            // Hidden while an approval card shows, since it would suggest that the card does not work.
            guard state.isLive == true, permissions.isEmpty else { return nil }
            return .notice("Claude is waiting for an answer in the terminal.", .warning)
        case .interrupted: return .notice(ChatWording.interruption(reason: state.reason), .warning)
        case .error: return state.reason.map { .notice($0, .error) }
        default: return summary.map { .notice($0, .quiet) }
        }
    }
}

extension TimelineRow {
    static func rows(of pieces: [ReplyPieces.Piece], id: String, messageID: String?) -> [TimelineRow] {
        pieces.enumerated().map { index, piece in
            let content: Content =
                switch piece {
                case .prose(let markdown): .reply(markdown: markdown)
                case .code(let code): .code(code)
                }
            return TimelineRow(
                id: index == 0 ? id : "\(id).\(index)", content: content, messageID: messageID, continues: index > 0)
        }
    }
}
