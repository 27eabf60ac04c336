import ClaudeCode
import HostSystem
import ILSPresentation
import ILSShared

/// Accepts messages from clients. Each is on disk before it is acknowledged.
extension ChatSession {
    package func send(_ prompt: String, with attachments: [MessageAttachment], id messageID: String) async throws
        -> Subscription
    {
        let stopCount = stopCount
        return try await operations.withLock {
            try await send(prompt, with: attachments, id: messageID, afterStop: stopCount, $0)
        }
    }

    /// `afterStop` is the `stopCount` at the time that the request came.
    package func send(
        _ prompt: String, with attachments: [MessageAttachment], id messageID: String, afterStop: Int,
        _ lock: OperationLock.Held
    )
        async throws -> Subscription
    {
        try checkCanRun()
        try checkWritable()
        isReleased = false
        isStoringMessage = true
        saveCheckpoint()
        defer {
            isStoringMessage = false
            saveCheckpoint()
        }
        let newText = try await pending.add(prompt, with: attachments, id: messageID, to: id)
        if newText == nil, try await !isUnsent(messageID) { return try await followRepeated(messageID) }
        do {
            if newText != nil, turn.queue.count > SessionRules.queueLimit {
                throw APIError(.conflict, "The limit of \(SessionRules.queueLimit) queued messages is reached.")
            }
            if let newText { allowReadingFiles(of: messageID, namedIn: newText) }
            // A stop can begin at any `await`, and may end the process.
            repeat {
                await stops.withLock {}
                try await replaceProcess(ifItWouldSkip: messageID)
                try await ensureProcess(lock)
            } while turn.stop != nil
            guard stopCount == afterStop else { throw APIError.stoppedBeforeSending }
        } catch {
            if newText != nil { pending.remove(messageID) }
            throw error
        }
        let pictureCount = attachments.count { Picture.mediaType(of: $0.data) != nil }
        return accept(newText.map { queued($0, pictureCount: pictureCount, id: messageID) })
    }

    func send(scheduled prompt: String, id messageID: String) async throws {
        let stopCount = stopCount
        try await operations.withLock { lock in
            _ = try await send(prompt, with: [], id: messageID, afterStop: stopCount, lock)
            isScheduledRun = turn.isBusy
            saveCheckpoint()
        }
    }

    /// Waits for any send in progress, since that may still be refused.
    func hasAccepted(_ messageID: String) async throws -> Bool {
        try await operations.withLock { _ in try await pending.session(ofMessage: messageID) == id }
    }

    /// Drops the messages that a crash left unsent, and returns them.
    package func takeBackUnsent() async throws -> UnsentMessages {
        try await operations.withLock { _ in
            try await readTranscripts()
            let prompts = unsent.filter { !isShellRecord($0.id) }
            for prompt in prompts {
                pending.remove(prompt.id)
                publish(prompt.id, is: .dropped)
            }
            try await readTranscripts()
            return UnsentMessages(
                droppedPrompts: prompts.map(\.text), attachments: await prompts.flatMap(\.pictures).attachments())
        }
    }

    /// Drops one message that is queued or unsent, and returns it. Its id stays used, since the device that sent it may
    /// still have it in an outbox.
    package func takeBackQueued(_ messageID: String) async throws -> UnsentMessages {
        try await operations.withLock { _ in
            try checkCanRun()
            let pictures = await (turn.queue + unsent).first { $0.id == messageID }?.pictures.attachments()
            let alreadyTaken = APIError(.conflict, "This message is no longer queued. Claude may have started on it.")
            guard let prompt = (turn.queue + unsent).first(where: { $0.id == messageID }), prompt.stage != .taken else {
                throw alreadyTaken
            }
            let isInCLI = prompt.stage == .written || (turn.isCatchingUp && turn.queue.contains(prompt))
            if isInCLI,
                try await process?.claude.explainingFailure(of: { try await $0.withdraw(prompt: messageID) }) != true
            {
                throw alreadyTaken
            }
            pending.release(messageID)
            publish(messageID, is: .dropped)
            apply(.withdrawn(id: messageID))
            publishState()
            return UnsentMessages(droppedPrompts: [prompt.text], attachments: pictures ?? [])
        }
    }

    /// For a message that is stored, and goes out with the next one.
    func showUnsent(_ text: String, pictureCount: Int = 0, id messageID: String) {
        let content = [Block].prompt(text, pictureCount: pictureCount)
        publish(.user(MessagePart(messageId: messageID, content: content, delivery: .unsent)))
        saveCheckpoint()
    }

    var unsent: [QueuedPrompt] {
        live.messages.filter { $0.delivery == .unsent }.map {
            queued($0.content, pictureCount: $0.pictureCount, id: $0.id)
        }
    }

    private func queued(_ text: String, pictureCount: Int, id: String) -> QueuedPrompt {
        QueuedPrompt(id: id, text: text, pictures: pending.attachments.pictures(of: id, count: pictureCount))
    }

    /// Unsent messages go first, in their order. This is synchronous, so the process cannot exit before all are queued.
    private func accept(_ new: QueuedPrompt?) -> Subscription {
        let subscription = log.follow(catchingUpWith: turn.isBusy ? live.catchUp : [])
        var prompts = unsent
        for prompt in prompts { publish(prompt.id, is: .queued) }
        if let new {
            let content = [Block].prompt(new.text, pictureCount: new.pictures.count)
            let mustWait = turn.isBusy || !prompts.isEmpty
            publish(.user(MessagePart(messageId: new.id, content: content, delivery: mustWait ? .queued : nil)))
            noteIfFirstPrompt(AttachedFiles(in: new.text).text)
            prompts.append(new)
        }
        if !turn.isBusy { holdMessagesDuringSetup() }
        recordBeforeSendingIfNeeded(prompts.first?.id)
        apply(.accepted(prompts))
        publishState()
        return subscription
    }

    private func replaceProcess(ifItWouldSkip messageID: String) async throws {
        guard turn.wouldSkip(anyOf: unsent.map(\.id) + [messageID]) else { return }
        guard turn.isAtRest else {
            throw APIError(.conflict, "This messageId was dropped a moment ago. Send it with a new one.")
        }
        await process?.end()
    }

    private func noteIfFirstPrompt(_ typed: String) {
        guard record.firstPrompt == nil, !record.beganInTerminal, !typed.isEmpty else { return }
        edit { $0.firstPrompt = Wording.oneLine(typed, limit: 200) }
        if !typed.hasPrefix("/") { promptForTitle = typed }
        nameBranch(after: typed)
    }

    /// The CLI puts only small text files into the message. Claude must open the others, and should not have to ask.
    private func allowReadingFiles(of messageID: String, namedIn text: String) {
        guard !AttachedFiles(in: text).names.isEmpty else { return }
        edit { $0.grants.add(Grants(folders: ["\(pending.attachments.folder)/\(messageID)"])) }
    }

    private func isUnsent(_ messageID: String) async throws -> Bool {
        try await readTranscripts()
        return unsent.contains { $0.id == messageID }
    }

    /// Replays the message's events if the log still has them, and otherwise sends the present state.
    private func followRepeated(_ messageID: String) async throws -> Subscription {
        guard try await pending.session(ofMessage: messageID) == id else {
            throw APIError(.conflict, "This messageId was already used in another session.")
        }
        let accepted = log.lastID { event in
            switch event {
            case .user(let part): part.messageId == messageID
            case .system(let system): system.messageId == messageID && system.delivery == .queued
            default: false
            }
        }
        return accepted.flatMap { log.follow(after: $0 - 1) }
            ?? log.follow(catchingUpWith: [.reset] + live.catchUp + (turn.isBusy ? [] : [.done]))
    }
}

extension APIError {
    package static let stoppedBeforeSending = APIError(
        .conflict, "Stop came while this message was on its way, so it was not sent.")
}
