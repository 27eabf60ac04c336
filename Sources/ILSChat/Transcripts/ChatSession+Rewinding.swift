import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Takes turns out of the conversation. No transcript is changed: the CLI is started at an
/// earlier row, and the later rows stay in the file as an abandoned branch.
extension ChatSession {
    /// Returns the message if it was a prompt.
    package func removeMessages(from messageID: String) async throws -> UnsentMessages {
        try await operations.withLock { lock in
            try await checkCanGoBack(lock)
            let message = try await message(messageID)
            let pictures = message.isPrompt ? try await pictures(of: message) : []
            try await cut(before: message)
            let text = message.isPrompt && !message.content.isEmpty ? [message.content] : []
            return UnsentMessages(droppedPrompts: text, attachments: pictures)
        }
    }

    package func retry(_ messageID: String) async throws -> Receipt {
        let stopCount = stopCount
        return try await operations.withLock { lock in
            try await checkCanGoBack(lock)
            let prompt = try await prompt(leadingTo: messageID)
            try await checkAnswers(prompt, messageID)
            let pictures = try await pictures(of: prompt)
            // Start the process first, so that anything that would prevent resending fails before messages are removed.
            try await ensureProcess(lock)
            let before = record
            try await cut(before: prompt)
            do {
                let receipt = Receipt(messageId: Identifier.make())
                _ = try await send(prompt.content, with: pictures, id: receipt.messageId, afterStop: stopCount, lock)
                return receipt
            } catch  where turn.hasBackgroundTasks {
                // The process has gone back, and replacing it would end its tasks.
                let id = Identifier.make()
                if let text = try await pending.add(prompt.content, with: pictures, id: id, to: self.id) {
                    showUnsent(text, pictureCount: pictures.count, id: id)
                }
                throw error
            } catch {
                process?.facts.hasOldHistory = true
                try await replaceHistory { ($0.segments, $0.retiredIDs) = (before.segments, before.retiredIDs) }
                throw error
            }
        }
    }

    /// Whether the session was rewound and has no new message since. Claude Code's own files do not
    /// show the rewind yet.
    func hasJustGoneBack(in written: Conversation) -> Bool {
        guard let own = written.parts.last, own.segment == record.segments.count - 1, !own.branch.slots.isEmpty else {
            return !record.retiredIDs.isEmpty || record.segments.last?.cut != nil
        }
        return record.segments[own.segment].end(in: own.transcript) != nil
    }

    /// A transcript that Claude Code deleted and began again is in two files. This adds the earlier one
    /// to the segments.
    package func insert(_ earlier: DisplacedTranscript) async throws {
        guard !record.segments.contains(where: { $0.claudeID == earlier.claudeID }) else { return }
        let transcript = try await offload { try earlier.read() }
        try await replaceHistory { record in
            guard let index = record.segments.firstIndex(where: { $0.claudeID == earlier.originalID }) else { return }
            if let row = record.segments[index].lastRow, transcript.hasRow(row) {
                // A fork that left its parent in the earlier part has nothing of the later one.
                record.segments[index].claudeID = earlier.claudeID
            } else {
                record.segments.insert(SessionRecord.Segment(claudeID: earlier.claudeID), at: index)
            }
        }
    }

    private func pictures(of prompt: Message) async throws -> [MessageAttachment] {
        let written = try await readTranscripts()
        let held = pending.attachments.pictures(of: prompt.id, count: prompt.pictureCount)
        guard written[prompt.id] != nil else { return await held.attachments() }
        return try await offload {
            try prompt.blocks.indices.compactMap { try written.content(ofBlock: $0, in: prompt.id) }.filter {
                $0.mediaType.hasPrefix("image/")
            }.map {
                MessageAttachment(name: "Picture", mediaType: $0.mediaType, data: Data($0.bytes))
            }
        }
    }

    private func checkCanGoBack(_: OperationLock.Held) async throws {
        try checkCanRun()
        try checkWritable()
        try await supervisor.externalSessions.checkNotOpen(record.claudeID)
        guard record.jobs.isEmpty else {
            throw APIError(
                .conflict, "This would end the jobs that Claude has scheduled. Cancel them in Schedules first.")
        }
        guard turn.isAtRest || turn.isBetweenTurns else {
            throw APIError(.conflict, "Claude is still working. Stop it first.")
        }
    }

    private func message(_ messageID: String) async throws -> Message {
        let wanted = messageID.lowercased()
        let written = try await readTranscripts(including: live.messages.last { $0.delivery == nil }?.id)
        let saved = try await offload {
            try written.position(of: wanted).flatMap { try written.messages(in: $0..<$0 + 1).first }
        }
        guard let message = saved ?? live.messages.first(where: { $0.id == wanted }) else {
            throw APIError(.notFound, "This session has no message with this messageId.")
        }
        return message
    }

    func prompt(leadingTo messageID: String) async throws -> Message {
        let target = try await message(messageID)
        if target.isPrompt { return target }
        let written = try await readTranscripts()
        return try await offload {
            guard let position = try written.slots[..<written.start(of: target)].lastIndex(where: \.isPrompt),
                let prompt = try written.messages(in: position..<position + 1).first
            else { throw APIError(.conflict, "No prompt comes before this message.") }
            return prompt
        }
    }

    /// A task that ends between turns starts a turn with no prompt. Sending the prompt before it would redo other work.
    private func checkAnswers(_ prompt: Message, _ messageID: String) async throws {
        let (reply, written) = (try await message(messageID), try await readTranscripts())
        let between = try await offload {
            let start = try written.start(of: prompt)
            return try written.messages(in: start..<max(start, written.start(of: reply)))
        }
        for (earlier, notice) in zip(between, between.dropFirst()) where notice.kind == .backgroundTask {
            guard case .text = earlier.blocks.last, earlier.role == .assistant || earlier.kind == .stopped else {
                continue
            }
            throw APIError(
                .conflict, "This reply answers the end of a task, not a message of yours. Send a message to ask again.")
        }
    }

    private func cut(before message: Message) async throws {
        let keepsProcess = turn.hasBackgroundTasks
        if !keepsProcess { await process?.end() }
        let written = try await readTranscripts()
        let (start, point) = try await offload { [segments = record.segments] in
            let start = try written.start(of: message)
            return (start, try written.forkPoint(before: start, of: segments))
        }
        let cut = keepsProcess && start < written.count ? try await rewindProcess(to: start, point, in: written) : nil
        let isRemoved = { (held: Message) in
            held.id == message.id || (held.delivery == nil && held.createdAt >= message.createdAt)
        }
        for removed in live.messages.filter(isRemoved) { pending.release(removed.id) }
        live.messages.removeAll(where: isRemoved)
        edit { $0.limit = nil }
        apply(.endingCleared)
        publishState()
        try await replaceHistory { record in
            if let cut {
                (record.segments[record.segments.count - 1].cut, record.context) = (cut, nil)
            } else if start < written.count {
                record.goBack(to: point, in: written)
            }
        }
    }

    /// Has the running process go back, since a new one would not have its tasks.
    private func rewindProcess(to start: Int, _ point: Conversation.ForkPoint, in written: Conversation) async throws
        -> SessionRecord.Segment.Cut
    {
        let (target, last) = try await offload {
            let message = { (position: Int) in try written.messages(in: position..<position + 1).first }
            return (try message(start), try message(written.slots.lastIndex(where: \.isPrompt) ?? start))
        }
        guard let claude = process?.claude, let target, target.isPrompt, let last,
            let cut = record.cut(at: point, in: written, orAtStart: start == 0 ? target.id : nil)
        else {
            throw APIError(
                .conflict,
                "While tasks run, Claude Code goes back only to one of your messages since the last compaction, `/clear` "
                    + "or fork. Choose such a message, or stop the tasks first.")
        }
        try await claude.explainingFailure { try await $0.rewindConversation(before: target.id, lastPromptID: last.id) }
        return cut
    }

    private func replaceHistory(_ change: (inout SessionRecord) -> Void) async throws {
        try await transcripts.betweenReads {
            try await save(change)
            outsideWrites.forgetBaseline()
        }
        try await readTranscripts()
        announceReset()
    }
}

extension SessionRecord {
    /// Nil unless the CLI can go on from there in the present transcript. `firstRow` is given to go back before it.
    fileprivate func cut(at point: Conversation.ForkPoint, in written: Conversation, orAtStart firstRow: String? = nil)
        -> Segment.Cut?
    {
        guard max(1, point.segments.count) == segments.count, let row = point.segments.last?.lastRow ?? firstRow,
            let transcript = written.parts.last?.transcript, transcript.canResume(at: row),
            let end = transcript.lastWord
        else { return nil }
        return Segment.Cut(row: firstRow == nil ? row : Segment.Cut.beforeAllRows, lastWord: end.value)
    }

    /// Claude's id stays if the CLI can resume its transcript there. Otherwise a new one starts, as in a fork.
    fileprivate mutating func goBack(to point: Conversation.ForkPoint, in written: Conversation) {
        context = nil
        if let cut = cut(at: point, in: written) {
            segments[segments.count - 1].cut = cut
        } else {
            retiredIDs = ownClaudeIDs
            segments = point.segments + [Segment(claudeID: Identifier.make())]
        }
    }
}
