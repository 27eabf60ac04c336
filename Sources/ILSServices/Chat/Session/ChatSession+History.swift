import ClaudeCode
import HostSystem
import ILSShared

/// Joins the transcripts, which lag a little, with what has been published since.
extension ChatSession {
    /// Holds every message whose event came before this returns.
    func messages(_ range: MessageRange) async throws -> Page<Message> {
        let page = try await reading.withLock {
            let written = try await readTranscriptsNow()
            return try await offload { [recent = live.messages] in try written.page(range, with: recent) }
        }
        guard page.total == 0, record.totalCostUSD ?? 0 > 0, record.retiredIDs.isEmpty else { return page }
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
        if run != nil, let messageID, live.messages.contains(where: { $0.id == messageID }) {
            await waitUntil(within: .seconds(1)) { (try? await readTranscripts())?[messageID] != nil }
        }
        return try await readTranscripts()
    }

    @discardableResult
    func readTranscripts() async throws -> Conversation {
        try await reading.withLock { try await readTranscriptsNow() }
    }

    /// Lets go of what can be read again, unless someone is following the session.
    func forgetTranscripts() async {
        guard !log.hasFollowers else { return }
        await reading.withLock {
            (seen, publishedKeys) = (nil, [])
            history.forget()
        }
        await offload { Memory.returnUnused() }
    }

    private func readTranscriptsNow() async throws -> Conversation {
        let written = try await history.conversation(of: record)
        if restTimer == nil { noteUse() }
        if !isBusy { try await noticeOtherWriters(in: written) }
        releaseMessages(in: written)
        edit { $0.messageCount = written.count + live.messages.count { written[$0.id] == nil } }
        return written
    }

    /// While a turn runs, its messages stay: more blocks may be added to them.
    private func releaseMessages(in written: Conversation) {
        let isBusy = isBusy
        live.messages.removeAll { message in
            guard !isBusy || message.delivery == .unsent, let saved = written[message.id],
                saved.blockCount >= message.blocks.count
            else { return false }
            if message.isPrompt { context.held.release(message.id) }
            return true
        }
    }
}
