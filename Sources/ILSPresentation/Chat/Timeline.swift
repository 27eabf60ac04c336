import Foundation
import ILSShared

/// A session's current state: the loaded messages with events applied on top.
///
/// Subscribe to the events first and load the messages second. Events that the messages already reflect change nothing,
/// so nothing is missed or duplicated.
package struct Timeline: Equatable, Sendable {
    package let sessionID: String
    /// Set if these are a subagent's messages.
    package var subagent: String?
    /// Messages that Claude has not accepted yet always come last.
    package var messages: [Message]
    package private(set) var partial = PartialBlock()
    private(set) var streamed = StreamedBlock()
    package private(set) var permissions: [Permission] = []
    /// Oldest first.
    package var tasks: [SessionTask] = []
    package private(set) var state: SessionState
    package private(set) var retry: SystemEvent?
    package private(set) var rateLimit: SystemEvent?
    package private(set) var lastResult: TurnResult?
    /// The figures of the turn that ended last.
    package var summary: String?

    package init(sessionID: String, messages: [Message] = [], state: SessionState = SessionState(status: .idle)) {
        self.sessionID = sessionID
        self.messages = messages
        self.state = state
    }

    /// Other messages of the same session, whose tasks stay the same.
    package func showing(past messages: [Message]) -> Timeline {
        var past = Timeline(sessionID: sessionID, messages: messages)
        past.tasks = tasks
        return past
    }

    /// The events that rebuild all but the messages, for a client that has just attached. The state comes last.
    package var catchUp: [ChatEvent] {
        [rateLimit, retry, lastTurn, allTasks].compactMap { $0.map(ChatEvent.system) }
            + [partial.asDelta.map(ChatEvent.streamEvent)].compactMap { $0 }
            + permissions.map(ChatEvent.permission) + [.state(state)]
    }

    private var allTasks: SystemEvent? {
        var event = SystemEvent(.tasks)
        event.tasks = tasks
        return tasks.isEmpty ? nil : event
    }

    /// A system event, since a client would mistake a `result` for the end of the turn that it is waiting for.
    private var lastTurn: SystemEvent? {
        state.status.isBusy ? nil : summary.map { SystemEvent(.lastTurn, text: $0) }
    }

    package mutating func apply(_ event: ChatEvent) {
        switch event {
        case .streamEvent(let delta):
            let kind = partial.kind
            partial.append(delta)
            if partial.kind != kind { streamed.end() }
            streamed.append(delta)
            retry = nil
        case .assistant(let part):
            add(part, from: .assistant)
            streamed.end(as: part)
            endBlock()
        case .user(let part): add(part, from: .user)
        case .system(let event): apply(event)
        case .permission(let permission):
            if let index = permissions.firstIndex(where: { $0.requestId == permission.requestId }) {
                permissions[index] = permission
            } else {
                permissions.append(permission)
            }
        case .permissionResolved(let resolution): permissions.removeAll { $0.requestId == resolution.requestId }
        case .state(let state): apply(state)
        case .result(let result):
            (lastResult, summary) = (result, ChatWording.summary(of: result))
            endBlock()
        case .error(let failure): addNotice(failure.message, kind: .error, id: failure.messageId)
        case .reset:
            (permissions, tasks, rateLimit, lastResult, summary) = ([], [], nil, nil, nil)
            endBlock()
        case .done, .unknown: break
        }
    }

    private mutating func apply(_ event: SystemEvent) {
        switch event.subtype {
        case .retry: retry = event
        case .rateLimit: rateLimit = event.text == nil ? nil : event
        case .lastTurn: summary = event.text
        case .changes:
            if let index = messages.lastIndex(where: { $0.id == event.messageId }) {
                messages[index].changes = event.changes
            }
        case .tasks: for task in event.tasks ?? [] { add(task) }
        case .discardPartial:
            partial = PartialBlock()
            streamed.end()
        case .delivery: if let id = event.messageId, let delivery = event.delivery { mark(id, as: delivery) }
        default: addNotice(event.text ?? "", kind: event.kind ?? .info, id: event.messageId)
        }
    }

    private mutating func apply(_ next: SessionState) {
        if next.status.isBusy && !state.status.isBusy { (lastResult, summary) = (nil, nil) }
        if !next.status.isBusy { endBlock() }
        state = next
    }

    private mutating func add(_ task: SessionTask) {
        if task.kind == .process, !task.isRunning { return tasks.removeAll { $0.id == task.id } }
        if let index = tasks.firstIndex(where: { $0.id == task.id }) { tasks[index] = task } else { tasks.append(task) }
    }

    private mutating func endBlock() {
        (partial, retry) = (PartialBlock(), nil)
        streamed.end()
    }

    private mutating func add(_ part: MessagePart, from role: Message.Role, kind: NoticeKind? = nil) {
        if let index = messages.lastIndex(where: { $0.id == part.messageId }) {
            let alreadyThere = max(0, messages[index].blocks.count - part.blockIndex)
            messages[index].blocks += part.content.dropFirst(alreadyThere)
            return
        }
        var message = Message(
            id: part.messageId, sessionId: sessionID, role: role, kind: kind, blocks: part.content, createdAt: Date())
        message.delivery = part.delivery
        insert(message)
    }

    private mutating func addNotice(_ text: String, kind: NoticeKind, id: String?) {
        if let id { add(MessagePart(messageId: id, content: [.text(text)]), from: .system, kind: kind) }
    }

    private mutating func insert(_ message: Message) {
        messages.insert(message, at: message.delivery == nil ? firstUntakenIndex : messages.count)
    }

    private var firstUntakenIndex: Int { messages.count - messages.reversed().prefix { $0.delivery != nil }.count }

    /// Messages that wait stay in the order in which they were sent, since they go out in that order.
    private mutating func mark(_ id: String, as delivery: Delivery) {
        guard let index = messages.lastIndex(where: { $0.id == id }) else { return }
        switch (messages[index].delivery, delivery) {
        case (_, .dropped):
            messages.remove(at: index)
        case (.some, .queued), (.some, .unsent):
            messages[index].delivery = delivery
        case (.some, .taken), (nil, .unsent):
            var message = messages.remove(at: index)
            message.delivery = delivery == .taken ? nil : delivery
            message.createdAt = Date()
            messages.insert(message, at: firstUntakenIndex)
        default:
            // A message that was already accepted when it was loaded is in the right position.
            break
        }
    }
}
