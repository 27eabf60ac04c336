import ClaudeCode
import ILSPresentation
import ILSShared

/// Takes messages from clients and follows each until Claude has finished with it.
extension ChatSession {
    func send(_ prompt: String, with attachments: [MessageAttachment], id messageID: String) async throws
        -> Subscription
    {
        try await operations.withLock { try await sendNow(prompt, with: attachments, id: messageID) }
    }

    /// The caller holds `operations`.
    func sendNow(_ prompt: String, with attachments: [MessageAttachment], id messageID: String) async throws
        -> Subscription
    {
        try checkCanRun()
        try checkWritable()
        isHandedBack = false
        let newText = try await context.held.add(prompt, with: attachments, id: messageID, to: id)
        if newText == nil, try await !isUnsent(messageID) { return try await followRepeated(messageID) }
        do {
            if let newText { allowReadingFiles(of: messageID, namedIn: newText) }
            try await replaceProcess(ifItWouldSkip: messageID)
            try await ensureProcess()
        } catch {
            if newText != nil { context.held.remove(messageID) }
            throw error
        }
        // No `await` from here on: if the process dies, the message must be in the queue when we hear of it.
        let subscription = log.follow(catchingUpWith: isBusy ? live.catchUp : [])
        requeueUnsent()
        if let newText {
            enqueue(newText, pictureCount: attachments.count { Picture.mediaType(of: $0.data) != nil }, id: messageID)
        }
        ending = SessionState(status: .idle)
        publishState()
        writeNextPrompt()
        return subscription
    }

    func writeNextPrompt() {
        guard stop == nil, let run, let next = queue.nextToWrite() else { return }
        if !run.isInTurn { expectSignOfLife(from: run.process) }
        run.process.send(prompt: next.text, pictures: next.pictures, id: next.id)
    }

    func prompt(_ messageID: String, reached stage: ClaudeEvent.PromptStage) {
        guard let item = queue.items.first(where: { $0.id == messageID }) else { return }
        switch stage {
        case .queued: break
        case .started: markTaken(messageID)
        case .cancelled where item.stage != .taken: setAside(queue.remove { $0.id == messageID })
        case .completed, .cancelled: finishPrompts { $0.id == messageID }
        }
        writeNextPrompt()
    }

    /// For when the CLI has gone quiet.
    func finishPromptsAtRest() {
        finishPrompts { $0.stage == .taken }
        writeNextPrompt()
    }

    /// For messages that Claude will not finish. What the user stopped never runs again; the rest is kept for later.
    func setAside(_ items: [PromptQueue.Item]) {
        for item in items {
            if item.stage == .written { run?.skippedIDs.insert(item.id) }
            if stop?.dropsQueue != true {
                publish(item.id, is: .unsent)
            } else if item.stage == .taken {
                context.held.markHandled(item.id)
            } else {
                stop?.dropped.append(item)
                context.held.remove(item.id)
                publish(item.id, is: .dropped)
            }
        }
    }

    /// Drops the messages that a crash left unsent, and returns them.
    func takeBackUnsent() async throws -> UnsentMessages {
        try await operations.withLock {
            try await readTranscripts()
            let unsent = live.messages.filter { $0.delivery == .unsent }
            for message in unsent {
                context.held.remove(message.id)
                publish(message.id, is: .dropped)
            }
            try await readTranscripts()
            let pictures = unsent.flatMap { context.held.attachments.pictures(of: $0.id, count: $0.pictureCount) }
            return UnsentMessages(droppedPrompts: unsent.map(\.content), attachments: await pictures.attachments())
        }
    }

    private func replaceProcess(ifItWouldSkip messageID: String) async throws {
        let toSend = live.messages.filter { $0.delivery == .unsent }.map(\.id) + [messageID]
        guard run?.skippedIDs.isDisjoint(with: toSend) == false else { return }
        guard isAtRest else {
            throw APIError(.conflict, "This messageId was dropped a moment ago. Send it with a new one.")
        }
        await endProcess()
    }

    private func enqueue(_ text: String, pictureCount: Int, id messageID: String) {
        publish(
            .user(
                MessagePart(
                    messageId: messageID, content: .prompt(text, pictureCount: pictureCount),
                    delivery: isBusy ? .queued : nil)))
        queue.append(
            id: messageID, text: text, pictures: context.held.attachments.pictures(of: messageID, count: pictureCount))
        noteIfFirstPrompt(AttachedFiles(in: text).text)
    }

    private func noteIfFirstPrompt(_ typed: String) {
        guard record.firstPrompt == nil, !record.beganInTerminal, !typed.isEmpty else { return }
        edit { $0.firstPrompt = Wording.oneLine(typed, limit: 200) }
        if !typed.hasPrefix("/") { promptForTitle = typed }
    }

    /// The CLI puts only small text files into the message. Claude must open the others, and should not have to ask.
    private func allowReadingFiles(of messageID: String, namedIn text: String) {
        guard !AttachedFiles(in: text).names.isEmpty else { return }
        edit { $0.grants.add(Grants(folders: ["\(context.folder.attachments)/\(messageID)"])) }
    }

    /// They go first, in their order, as they would have without the crash.
    private func requeueUnsent() {
        for message in live.messages where message.delivery == .unsent {
            let pictures = context.held.attachments.pictures(of: message.id, count: message.pictureCount)
            queue.append(id: message.id, text: message.content, pictures: pictures)
            publish(message.id, is: .queued)
        }
    }

    private func isUnsent(_ messageID: String) async throws -> Bool {
        try await readTranscripts()
        return live.messages.contains { $0.id == messageID && $0.delivery == .unsent }
    }

    /// Replays the message's events if the log still has them, and otherwise says how things stand.
    private func followRepeated(_ messageID: String) async throws -> Subscription {
        guard try await context.held.session(ofMessage: messageID) == id else {
            throw APIError(.conflict, "This messageId was already used in another session.")
        }
        let accepted = log.lastID { event in
            switch event {
            case .user(let part): part.messageId == messageID
            case .system(let news): news.messageId == messageID && news.delivery == .queued
            default: false
            }
        }
        return accepted.flatMap { log.follow(after: $0 - 1) }
            ?? log.follow(catchingUpWith: [.reset] + live.catchUp + (isBusy ? [] : [.done]))
    }

    private func markTaken(_ messageID: String) {
        queue.markTaken(messageID)
        if live.messages.contains(where: { $0.id == messageID && $0.delivery != nil }) {
            publish(messageID, is: .taken)
        }
    }

    private func finishPrompts(where fits: (PromptQueue.Item) -> Bool) {
        for item in queue.remove(where: fits) {
            markTaken(item.id)
            context.held.markHandled(item.id)
            if ClaudeProcess.changesModel(item.text) { Task { await adoptModel() } }
        }
    }

    private func publish(_ messageID: String, is delivery: Delivery) {
        var event = SystemEvent(.delivery, messageId: messageID)
        event.delivery = delivery
        publish(.system(event))
    }

    /// It waits for a send that is under way, which may yet be refused.
    func hasAccepted(_ messageID: String) async throws -> Bool {
        try await operations.withLock { try await context.held.session(ofMessage: messageID) == id }
    }
}
