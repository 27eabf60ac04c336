import ClaudeCode
import HostSystem
import ILSShared

/// Joins the transcripts, which lag a little, with what has been published since.
extension ChatSession {
    /// Holds every message whose event came before this returns.
    func messages() async throws -> [Message] {
        let messages = try await reading.withLock { try await readTranscriptsNow().merged(with: live.messages) }
        guard messages.isEmpty, record.totalCostUSD ?? 0 > 0 else { return messages }
        let notice = Block.text(ClaudeAdvice.transcriptIsGone)
        return [
            Message(
                id: "gone", sessionId: id, role: .system, kind: .info, blocks: [notice], createdAt: record.createdAt)
        ]
    }

    func forkPoint(at messageID: String?) async throws -> Conversation.ForkPoint {
        let wanted = messageID.map { (try? Identifier.parse($0, as: "atMessageId")) ?? $0 }
        let newest = wanted ?? live.messages.last { $0.delivery == nil }?.id
        if run != nil, let newest, live.messages.contains(where: { $0.id == newest }) {
            await waitUntil(within: .seconds(1)) { (try? await readTranscripts())?[newest] != nil }
        }
        guard let point = try await readTranscripts().forkPoint(at: wanted) else {
            throw APIError(.notFound, "Claude's transcript of this session has no message with this atMessageId.")
        }
        return point
    }

    @discardableResult
    func readTranscripts() async throws -> Conversation {
        try await reading.withLock { try await readTranscriptsNow() }
    }

    private func readTranscriptsNow() async throws -> Conversation {
        let written = try await offload { [history, record] in try history.conversation(of: record) }
        if restTimer == nil { noteUse() }
        releaseMessages(in: written)
        if !isBusy { noticeOtherWriters(in: written) }
        edit {
            $0.messageCount = written.messages.count + live.messages.count { written[$0.id] == nil }
            $0.gitBranch = written.gitBranch
        }
        return written
    }

    /// While a turn runs, its messages stay: more blocks may be added to them.
    private func releaseMessages(in written: Conversation) {
        let isBusy = isBusy
        live.messages.removeAll { message in
            guard !isBusy || message.delivery == .unsent, let saved = written[message.id],
                saved.blocks.count >= message.blocks.count
            else { return false }
            if message.isPrompt { context.held.release(message.id) }
            return true
        }
    }

    /// Someone may have resumed the session in a terminal. Then clients and our process both lack those turns.
    private func noticeOtherWriters(in written: Conversation) {
        let known = knownMessageIDs
        knownMessageIDs = Set(written.messages.map(\.id) + live.messages.map(\.id))
        guard let known,
            written.messages.contains(where: { ($0.isPrompt || $0.role == .assistant) && !known.contains($0.id) })
        else { return }
        run?.hasOldHistory = true
        for event in [.reset] + live.catchUp { publish(event) }
    }
}
