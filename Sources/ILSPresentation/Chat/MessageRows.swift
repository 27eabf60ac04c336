import ILSShared

/// Makes the rows of a timeline's messages.
struct MessageRows {
    private let timeline: Timeline
    private let folder: String
    private var results: [String: (block: ToolResult, address: BlockAddress)] = [:]
    /// The reply whose calls may still be running.
    private let currentReply: String?
    private var checklist = Checklist()
    private var rows: [TimelineRow] = []
    /// A longer prompt or notice, in bytes, is shown only by its start.
    private static let textLimit = 8000

    init(timeline: Timeline, folder: String) {
        (self.timeline, self.folder) = (timeline, folder)
        currentReply = timeline.state.status.isBusy ? timeline.messages.last { $0.role == .assistant }?.id : nil
        for message in timeline.messages {
            for case (let index, .toolResult(let result)) in message.blocks.enumerated() {
                results[result.toolUseId] = (result, address(of: index, in: message))
            }
        }
    }

    mutating func rows(of messages: [Message]) -> [TimelineRow] {
        rows = []
        for message in messages {
            for (index, block) in message.blocks.enumerated() { add(block, at: index, of: message) }
            if let changes = message.changes {
                add(.changes(changes, messageID: message.id), id: "\(message.id).changes", of: message)
            }
            guard timeline.subagent == nil, message.id != currentReply else { continue }
            if case .text = message.blocks.last, message.role == .assistant || message.kind == .error {
                add(.actions, id: "\(message.id).actions", of: message)
            } else if message.role == .user, message.content.isEmpty, case .image = message.blocks.first {
                add(
                    .prompt(messageID: message.id, text: "", delivery: message.delivery), id: "\(message.id).text",
                    of: message)
            }
        }
        if let last = messages.last, last.kind == .error, timeline.state.status == .error, timeline.state.limit == nil {
            // Asking again would take the work that the turn has done out of the conversation.
            let hasWorked = messages.reversed().prefix { !$0.isPrompt }.contains { $0.role == .assistant }
            add(hasWorked ? .continuation(ContinueOffer(limit: nil)) : .retry, id: "\(last.id).retry", of: last)
        }
        return FoldedSteps.fold(rows)
    }

    /// The user's commands that are running. Each becomes a message when it ends.
    var shellRows: [TimelineRow] {
        timeline.tasks.filter { $0.kind == .shell && $0.isRunning }.map {
            let record = ShellRecord(command: $0.description, output: "", exitCode: nil)
            return TimelineRow(id: "\($0.id).0", content: .tool(ToolCall(record, task: $0)))
        }
    }

    private mutating func add(_ block: Block, at index: Int, of message: Message) {
        let place = "\(message.id).\(index)"
        let id = timeline.streamed.rowIDs[place] ?? place
        switch (block, message.role) {
        case (.text(let text), .user):
            if let record = ShellRecord(text) {
                let call = ToolCall(record, task: timeline.tasks.last { $0.id == message.id })
                return rows.append(TimelineRow(id: id, content: .tool(call), messageID: message.id))
            }
            let attached = AttachedFiles(in: text)
            if !attached.names.isEmpty { add(.files(attached.names), id: "\(id).files", of: message) }
            add(attached.text, at: index, of: message, id: id) {
                .prompt(messageID: message.id, text: $0, delivery: message.delivery)
            }
            if text == "/clear", message.delivery == nil {
                add(.notice("Claude no longer remembers what is above", .neutral), id: "\(id).cleared", of: message)
            }
        case (.text(let text), .assistant):
            rows += TimelineRow.rows(of: ReplyPieces.of(text), id: id, messageID: message.id)
        case (.text(let text), .system):
            add(text, at: index, of: message, id: id) { .notice($0, message.kind == .error ? .error : .neutral) }
        case (.thinking(let text), _) where !text.isEmpty:
            add(
                .thinking(Thinking(markdown: text, isStreaming: false, length: text.unicodeScalars.count)), id: id,
                of: message)
        case (.toolUse(let use), _): add(use, id: id, of: message)
        case (.image, _): add(.image(address(of: index, in: message)), id: id, of: message)
        default: break
        }
    }

    private mutating func add(
        _ text: String, at index: Int, of message: Message, id: String, as content: (String) -> TimelineRow.Content
    ) {
        guard text.utf8.count > Self.textLimit else { return add(content(text), id: id, of: message) }
        add(content(String(text.unicodeScalars.prefix(Self.textLimit / 8)) + "…"), id: id, of: message)
        if message.delivery == nil { add(.wholeText(address(of: index, in: message)), id: "\(id).whole", of: message) }
    }

    private mutating func add(_ use: ToolUse, id: String, of message: Message) {
        // A call that awaits approval gets no row, since its approval card already shows it.
        guard !timeline.permissions.contains(where: { $0.toolUseId == use.id }) else { return }
        if checklist.apply(use, result: results[use.id]?.block) {
            // Consecutive checklist updates collapse into one row with the final state.
            guard case .checklist = rows.last?.content else { return add(.checklist(checklist), id: id, of: message) }
            return add(.checklist(checklist), id: rows.removeLast().id, of: message)
        }
        var call = ToolCall(
            use, result: results[use.id], progress: message.id == currentReply ? .running : .unfinished, in: folder)
        if let task = timeline.tasks.last(where: { $0.toolUseId == use.id }) {
            call.follow(task)
        } else if call.progress == .inBackground, !mayStillRun(use) {
            (call.progress, call.status) = (.ended, ToolCall.Progress.ended.rawValue)
        }
        add(.tool(call), id: id, of: message)
        rows[rows.count - 1].resultID = results[use.id]?.address.messageId
    }

    /// For a background task that ILS did not see start. Its notice has the task's id, and so has its result.
    private func mayStillRun(_ use: ToolUse) -> Bool {
        guard timeline.state.isLive == true || timeline.state.backgroundTasks != nil else { return false }
        return !timeline.messages.contains {
            $0.kind == .backgroundTask && results[use.id]?.block.content.contains($0.id.trimmingPrefix("task-")) == true
        }
    }

    private mutating func add(_ content: TimelineRow.Content, id: String, of message: Message) {
        rows.append(
            TimelineRow(id: id, content: content, messageID: message.id, isUsers: message.isPrompt))
    }

    private func address(of block: Int, in message: Message) -> BlockAddress {
        BlockAddress(sessionId: timeline.sessionID, messageId: message.id, block: block, subagent: timeline.subagent)
    }
}
