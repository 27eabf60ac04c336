import ClaudeCode
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Joins the transcripts, which lag a little, with what has been published since.
extension ChatSession {
    /// The session's own process may write a row before it reports it. This is how long to wait for the report.
    private static let ownWriteDelay = Duration.milliseconds(200)

    /// Includes every message whose event was published before this returns.
    package func messages(_ range: MessageRange) async throws -> Page<Message> {
        let page = try await transcripts.read(latestRecord) { written in
            try await absorb(written)
            return try await offload { [recent = live.messages] in try written.page(range, with: recent) }
        }
        guard page.total == 0, record.totalCostUSD ?? 0 > 0, record.retiredIDs.isEmpty, record.segments.last?.cut == nil
        else { return page }
        let notice = Message(
            id: "gone", sessionId: id, role: .system, kind: .info, blocks: [.text(ClaudeAdvice.transcriptIsGone)],
            createdAt: record.createdAt)
        return try Conversation(sessionID: id, parts: []).page(range, with: [notice])
    }

    func forkPoint(at messageID: String?) async throws -> Conversation.ForkPoint {
        let wanted = messageID.map { (try? Identifier.parse($0, as: "atMessageId")) ?? $0 }
        let written = try await readTranscripts(including: wanted ?? live.messages.last { $0.delivery == nil }?.id)
        guard
            let point = try await offload({ [segments = record.segments] in
                try written.forkPoint(at: wanted, of: segments)
            })
        else {
            throw APIError(.notFound, "Claude's transcript of this session has no message with this atMessageId.")
        }
        return point
    }

    /// Waits a moment for a message that has been published but not written yet.
    func readTranscripts(including messageID: String?) async throws -> Conversation {
        if process != nil, let messageID, live.messages.contains(where: { $0.id == messageID }) {
            await waitUntil(within: .seconds(1)) { (try? await readTranscripts())?[messageID] != nil }
        }
        return try await readTranscripts()
    }

    @discardableResult
    func readTranscripts() async throws -> Conversation {
        try await transcripts.read(latestRecord) { written in
            try await absorb(written)
            return written
        }
    }

    func transcriptChanged() async {
        if process != nil { try? await clock.sleep(for: Self.ownWriteDelay) }
        guard !turn.isBusy else { return }
        if outsideWrites.hasBaseline { _ = try? await readTranscripts() } else { announceReset() }
    }

    /// Makes clients load the conversation again.
    func announceReset() {
        // The summarized turn may have been removed, or may no longer be the last.
        live.summary = nil
        for event in [.reset] + live.catchUp { publish(event) }
    }

    /// Frees the cached transcripts, unless a client is subscribed to the session.
    func forgetTranscripts() async {
        guard !log.hasFollowers else { return }
        await transcripts.betweenReads {
            outsideWrites = OutsideWrites()
            outsideWrites.noteOwn(live.messages.map(\.id))
        }
        await transcripts.dropCache()
        await offload { Memory.returnUnused() }
    }

    private func absorb(_ written: Conversation) async throws {
        if !idleTimer.isRunning { restartIdleTimer() }
        if !turn.isBusy { try await announceOutsideWrites(in: written) }
        releaseMessages(in: written)
        edit { $0.messageCount = written.count + live.messages.count { written[$0.id] == nil } }
    }

    /// Tells clients of messages that another process wrote. The session's own process lacks them too.
    private func announceOutsideWrites(in written: Conversation) async throws {
        guard let finding = outsideWrites.compare(with: written.slots, hasProcess: process != nil) else { return }
        process?.facts.hasOldHistory = true
        guard case .messages(let positions) = finding else { return announceReset() }
        let messages = try await offload { try positions.flatMap { try written.messages(in: $0..<$0 + 1) } }
        for message in messages { log.append(ChatEvent(announcing: message)) }
    }

    /// While a turn runs, its messages stay: more blocks may be added to them.
    private func releaseMessages(in written: Conversation) {
        let isBusy = turn.isBusy
        live.messages.removeAll { message in
            guard !isBusy || message.delivery == .unsent, let saved = written[message.id],
                saved.blockCount >= message.blocks.count
            else { return false }
            if message.isPrompt { pending.release(message.id) }
            return true
        }
    }
}
extension ChatEvent {
    fileprivate init(announcing message: Message) {
        let part = MessagePart(messageId: message.id, content: message.blocks)
        self =
            switch message.role {
            case .assistant: .assistant(part)
            case .user: .user(part)
            case .system: .system(SystemEvent(notice: message.content, kind: message.kind, messageID: message.id))
            }
    }
}
