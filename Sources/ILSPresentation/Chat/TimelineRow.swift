import ILSShared

/// One thing on the chat screen. Its id stays the same for as long as it is shown.
public struct TimelineRow: Equatable, Identifiable, Sendable {
    public enum Content: Equatable, Sendable {
        case prompt(messageID: String, text: String, delivery: Delivery?)
        case reply(markdown: String)
        case thinking(text: String, isStreaming: Bool)
        case tool(ToolCall)
        case image(BlockAddress)
        case approval(ApprovalCard)
        case notice(String, Tone)
        /// Claude is at work.
        case activity(String)
    }

    public let id: String
    public let content: Content

    public func belongs(toMessage messageID: String) -> Bool { id.hasPrefix(messageID + ".") }
}

extension Timeline {
    /// The rows from top to bottom. Paths inside `folder` are shown relative to it.
    package func rows(in folder: String) -> [TimelineRow] {
        var results: [String: (block: ToolResult, address: BlockAddress)] = [:]
        for message in messages {
            for case (let index, .toolResult(let result)) in message.blocks.enumerated() {
                results[result.toolUseId] = (result, address(of: index, in: message))
            }
        }
        let taken = messages.filter { $0.delivery == nil }
        let lastReply = state.status.isBusy ? taken.last { $0.role == .assistant }?.id : nil
        let rowsOf = { (message: Message) in
            rows(of: message) { use in
                ToolCall(
                    use, result: results[use.id], progress: progress(of: use, isCurrent: message.id == lastReply),
                    in: folder)
            }
        }
        return taken.flatMap(rowsOf) + liveRows(in: folder) + messages.filter { $0.delivery != nil }.flatMap(rowsOf)
    }

    private func progress(of use: ToolUse, isCurrent: Bool) -> ToolCall.Progress {
        if permissions.contains(where: { $0.toolUseId == use.id }) { return .waiting }
        return isCurrent ? .running : .unfinished
    }

    private func rows(of message: Message, call: (ToolUse) -> ToolCall) -> [TimelineRow] {
        message.blocks.enumerated().compactMap { index, block in
            content(of: block, at: index, in: message, call: call).map {
                TimelineRow(id: "\(message.id).\(index)", content: $0)
            }
        }
    }

    private func address(of block: Int, in message: Message) -> BlockAddress {
        BlockAddress(sessionId: sessionID, messageId: message.id, block: block, subagent: subagent)
    }

    private func content(of block: Block, at index: Int, in message: Message, call: (ToolUse) -> ToolCall)
        -> TimelineRow.Content?
    {
        switch (block, message.role) {
        case (.text(let text), .user): .prompt(messageID: message.id, text: text, delivery: message.delivery)
        case (.text(let text), .assistant) where !text.isEmpty: .reply(markdown: text)
        case (.text(let text), .system): .notice(text, message.kind == .error ? .error : .neutral)
        case (.thinking(let text), _) where !text.isEmpty: .thinking(text: text, isStreaming: false)
        // Its approval card says the same, and more.
        case (.toolUse(let use), _) where call(use).progress != .waiting: .tool(call(use))
        case (.image, _): .image(address(of: index, in: message))
        default: nil
        }
    }

    private func liveRows(in folder: String) -> [TimelineRow] {
        let approvals = permissions.map {
            TimelineRow(id: "approval.\($0.requestId)", content: .approval(ApprovalCard($0, in: folder)))
        }
        let limit = rateLimit.map {
            TimelineRow.Content.notice(ChatWording.rateLimit($0), $0.kind == .error ? .error : .warning)
        }
        let row = { (id: String, content: TimelineRow.Content?) in
            content.map { [TimelineRow(id: id, content: $0)] } ?? []
        }
        return row("partial.\(partial.kind)", partialContent) + approvals + row("limit", limit)
            + row("status", statusContent)
    }

    private var partialContent: TimelineRow.Content? {
        switch partial.asDelta {
        case .text(let text): .reply(markdown: text)
        case .thinking(let text): .thinking(text: text, isStreaming: true)
        default: nil
        }
    }

    private var statusContent: TimelineRow.Content? {
        switch state.status {
        case .running: retry.map { .notice(ChatWording.retry($0), .warning) } ?? .activity("Working")
        case .waiting:
            state.isLive == true ? .notice("Claude is waiting for an answer in the terminal.", .warning) : nil
        case .interrupted: .notice(ChatWording.interruption(reason: state.reason), .warning)
        case .error: state.reason.map { .notice($0, .error) }
        default: lastResult.flatMap(ChatWording.summary).map { .notice($0, .quiet) }
        }
    }
}
