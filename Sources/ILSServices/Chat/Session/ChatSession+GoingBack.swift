import ClaudeCode
import Foundation
import HostSystem
import ILSShared

/// Takes back turns, and the edits that Claude made in them. No transcript is changed: the CLI is started at an
/// earlier row, and what came after stays in the file as a branch that was left.
extension ChatSession {
    /// Returns the message if it was a prompt.
    func removeMessages(from messageID: String) async throws -> UnsentMessages {
        try await operations.withLock {
            try await checkCanGoBack()
            let message = try await message(messageID)
            let pictures = message.isPrompt ? try await pictures(of: message) : []
            try await cut(before: message)
            let text = message.isPrompt && !message.content.isEmpty ? [message.content] : []
            return UnsentMessages(droppedPrompts: text, attachments: pictures)
        }
    }

    func retry(_ messageID: String) async throws -> Receipt {
        try await operations.withLock {
            try await checkCanGoBack()
            let prompt = try await prompt(leadingTo: messageID)
            let pictures = try await pictures(of: prompt)
            // Whatever would keep the prompt from being sent again shows here, before anything is removed.
            try await ensureProcess()
            let before = record
            try await cut(before: prompt)
            do {
                let receipt = Receipt(messageId: Identifier.make())
                _ = try await sendNow(prompt.content, with: pictures, id: receipt.messageId)
                return receipt
            } catch {
                try await replaceHistory { ($0.segments, $0.retiredIDs) = (before.segments, before.retiredIDs) }
                throw error
            }
        }
    }

    func rewindFiles(to messageID: String, isPreview: Bool) async throws -> Rewind {
        try await operations.withLock {
            try await checkCanGoBack()
            let promptID = try await prompt(leadingTo: messageID).id
            let preview = try await ask { try await $0.rewindFiles(before: promptID, isPreview: true) }
            guard !isPreview else { return preview }
            try await saveCopies(of: preview.files)
            _ = try await ask { try await $0.rewindFiles(before: promptID, isPreview: false) }
            return preview
        }
    }

    /// Whether the session has gone back, and nothing has been said since. Claude Code's own files do not show that yet.
    func hasJustGoneBack(in written: Conversation) -> Bool {
        guard let own = written.parts.last, own.segment == record.segments.count - 1, !own.branch.slots.isEmpty else {
            return !record.retiredIDs.isEmpty
        }
        return record.segments[own.segment].end(in: own.transcript) != nil
    }

    /// A transcript that Claude Code deleted and began again is in two files. This puts the earlier one in its place.
    func insert(_ earlier: DisplacedTranscript) async throws {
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
        let held = context.held.attachments.pictures(of: prompt.id, count: prompt.pictureCount)
        guard written[prompt.id] != nil else { return await held.attachments() }
        return try await offload {
            try prompt.blocks.indices.compactMap { try written.content(ofBlock: $0, in: prompt.id) }.map {
                MessageAttachment(name: "Picture", mediaType: $0.mediaType, data: Data($0.bytes))
            }
        }
    }

    /// The user may have worked on these files since.
    private func saveCopies(of paths: [String]) async throws {
        let folder = "\(context.folder.rewoundFiles)/\(WireFormat.text(of: Date()))"
        do {
            try await offload {
                for path in paths where Files.info(path) != nil { try Files.copy(of: path, to: folder + path) }
            }
        } catch {
            throw APIError(.conflict, "Nothing was rewound, since the files could not be saved first. \(error)")
        }
    }

    private func checkCanGoBack() async throws {
        try checkCanRun()
        try checkWritable()
        try await checkNotOpenElsewhere()
        guard isAtRest else { throw APIError(.conflict, "Claude is still working. Stop it first.") }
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

    private func prompt(leadingTo messageID: String) async throws -> Message {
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

    private func cut(before message: Message) async throws {
        await endProcess()
        let written = try await readTranscripts()
        let (start, point) = try await offload { [segments = record.segments] in
            let start = try written.start(of: message)
            return (start, try written.forkPoint(before: start, of: segments))
        }
        let isRemoved = { (held: Message) in
            held.id == message.id || (held.delivery == nil && held.createdAt >= message.createdAt)
        }
        for removed in live.messages.filter(isRemoved) { context.held.release(removed.id) }
        live.messages.removeAll(where: isRemoved)
        ending = SessionState(status: .idle)
        publishState()
        try await replaceHistory { if start < written.count { $0.goBack(to: point, in: written) } }
    }

    private func replaceHistory(_ change: (inout SessionRecord) -> Void) async throws {
        try await reading.withLock {
            try await save(change)
            seen = nil
        }
        try await readTranscripts()
        announceReset()
    }
}

extension SessionRecord {
    /// Claude's id stays if the CLI can resume its transcript there. Otherwise a new one starts, as in a fork.
    fileprivate mutating func goBack(to point: Conversation.ForkPoint, in written: Conversation) {
        context = nil
        if point.segments.count == segments.count, let row = point.segments.last?.lastRow,
            let transcript = written.parts.last?.transcript, transcript.canResume(at: row),
            let end = transcript.lastWord
        {
            segments[segments.count - 1].cut = Segment.Cut(row: row, lastWord: end.value)
        } else {
            retiredIDs = ownClaudeIDs
            segments = point.segments + [Segment(claudeID: Identifier.make())]
        }
    }
}
