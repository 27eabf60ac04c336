import ClaudeCode
import HostSystem
import ILSShared

/// Shares a session with a terminal: follows what is written there, takes the session over, and hands it back.
///
/// The CLI locks nothing. Two processes on one session would each write their own version, and one would be lost.
extension ChatSession {
    /// More new messages than this are announced as a `reset`.
    private static let announcementLimit = 50

    func adopt(takingOver: Bool) async throws -> Session {
        try await operations.withLock {
            try checkCanRun()
            try await checkFolderExists()
            try await context.trust.require(record.path)
            let holders = await context.desk.holders(of: record.claudeID)
            if takingOver { try await context.desk.end(holders) }
            try await checkNotOpenElsewhere()
            isHandedBack = false
            try await takeOnDeskSettings()
            guard record.source == .external else { return current }
            let facts = try await context.library.facts(of: record.claudeID)
            try await save { record in
                record.source = .ils
                record.totalCostUSD = max(record.totalCostUSD ?? 0, facts?.costUSD ?? 0)
                record.segments[record.segments.count - 1].runningCostUSD = facts?.costUSD
            }
            try await context.keeper.keep(record)
            publishState(evenIfUnchanged: true)
            return current
        }
    }

    func handBack() async throws -> Session {
        try await operations.withLock {
            try checkNotDeleted()
            if !isBusy, hasJustGoneBack(in: try await readTranscripts()) {
                throw APIError(
                    .conflict,
                    "Send a message first. Until then, the desk would still find the messages that you removed.")
            }
            isHandedBack = true
            await leave(because: "The session was handed back to the desk.")
            try await context.keeper.revive(record.claudeID, startedIn: record.path)
            ending = SessionState(status: .idle)
            publishState()
            if record.beganInTerminal, record.source == .ils { try await save { $0.source = .external } }
            publishState(evenIfUnchanged: true)
            return current
        }
    }

    func checkWritable() throws {
        if record.source == .external {
            throw APIError(.readOnly, "This terminal session is read-only. Choose “Continue here” (adopt it) first.")
        }
    }

    func checkNotOpenElsewhere() async throws {
        guard let other = await context.desk.holders(of: record.claudeID).first else { return }
        throw APIError(
            .sessionLive,
            "Another Claude Code (process \(other.process.pid)) has this session open. Take it over, or fork the session."
        )
    }

    /// The terminal has read the conversation once and will go on from there, so whatever we added now would be lost.
    func holderChanged() async {
        publishState()
        await operations.withLock {
            guard context.catalog.holder(of: record.claudeID) != nil else { return }
            await leave(because: "The session was opened in a terminal, so the turn was stopped here.")
        }
    }

    /// If a terminal had the last word, goes on in its mode and with its model. The caller holds `operations`.
    func takeOnDeskSettings() async throws {
        guard !isBusy, let facts = try await context.library.facts(of: record.claudeID), record.isBehind(facts) else {
            return
        }
        edit {
            $0.options.permissionMode = context.settings.usableMode(from: facts) ?? $0.options.permissionMode
            // The CLI itself restores the last one.
            $0.options.model = nil
            $0.lastActiveAt = max($0.lastActiveAt, facts.lastAt ?? $0.lastActiveAt)
        }
    }

    func transcriptChanged() async {
        // Our own process may have written what it has yet to tell us.
        if run != nil { try? await Task.sleep(for: .milliseconds(200)) }
        guard !isBusy else { return }
        if seen == nil { announceReset() } else { _ = try? await readTranscripts() }
    }

    /// Tells clients of messages that did not come through our process, which then lacks them too.
    func noticeOtherWriters(in written: Conversation) async throws {
        let (before, now) = (seen, written.slots)
        seen = now
        guard let before, before != now else { return }
        let shared = zip(before, now).prefix { $0.key == $1.key }.count
        let others = changesByOthers(from: before, to: now, sharing: shared)
        if run != nil {
            let known = Set(before[shared...].map(\.key))
            guard others.contains(where: { now[$0].isSpoken && !known.contains(now[$0].key) }) else { return }
            run?.hasOldHistory = true
        }
        guard shared == before.count, others.count <= Self.announcementLimit else { return announceReset() }
        let messages = try await offload { try others.flatMap { try written.messages(in: $0..<$0 + 1) } }
        for message in messages { log.append(ChatEvent(announcing: message)) }
    }

    /// The positions in `now` of what is new or has grown, and was not published by us. The first `shared` messages
    /// are in both lists.
    private func changesByOthers(from before: [Branch.Slot], to now: [Branch.Slot], sharing shared: Int) -> [Int] {
        // Replies grow in place.
        let latestShared = max(0, shared - Self.announcementLimit)..<shared
        let grown = latestShared.filter { now[$0].blockCount > before[$0].blockCount }
        return (grown + (shared..<now.count)).filter { !hasPublished(now[$0].key) }
    }

    private func hasPublished(_ key: RowKey) -> Bool {
        publishedKeys.contains(key) || live.messages.contains { RowKey($0.id) == key }
    }

    func announceReset() {
        // Its turn may be gone, or no longer the last.
        live.summary = nil
        for event in [.reset] + live.catchUp { publish(event) }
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
