import Foundation
import HostSystem
import ILSShared

/// A running `claude -p` that speaks JSON lines on its standard input and output.
package final class ClaudeProcess: Sendable {
    /// The last event is always `exited`.
    package let events: AsyncStream<ClaudeEvent>

    private struct Questions {
        /// The control requests that are waiting for a reply, by request id.
        var waiting: [String: CheckedContinuation<JSONValue, any Error>] = [:]
        /// Why there will be no more replies.
        var ending: ClaudeProgram.Failure?
    }

    private let child: ChildProcess
    private let questions = Locked(Questions())
    private let lines = Locked(0)
    private let openHooks = Locked(0)
    /// What to call each running subagent, by its id.
    private let agentNames = Locked<[String: String]>([:])

    init(_ command: Command) async throws {
        child = try await ChildProcess.start(command)
        let (events, continuation) = AsyncStream<ClaudeEvent>.makeStream()
        self.events = events
        Task { await relay(to: continuation) }
    }

    package var pid: Int32 { child.pid }

    /// How many lines the process has written, parsed or not. A growing count shows that it is still alive.
    package var lineCount: Int { lines.withLock { $0 } }

    /// Whether one of the user's hooks is running. The CLI writes nothing meanwhile, which may take minutes.
    package var isRunningHook: Bool { openHooks.withLock { $0 > 0 } }

    /// The id becomes the message's uuid in the transcript, and the CLI never runs the same one twice.
    package func send(prompt: String, pictures: [Picture] = [], id: String) {
        child.write(Self.line(of: Self.message(prompt, pictures: pictures, id: id)))
    }

    package func answer(_ request: ApprovalRequest, with answer: PermissionAnswer) {
        let response = request.response(to: answer)
        respond(["subtype": "success", "request_id": .string(request.id), "response": response])
    }

    /// Ends the turn and drops queued messages. The process lives on.
    package func interrupt() { tell(["subtype": "interrupt", "cancel_queued": true]) }

    /// Switches the model. Nil restores the user's default.
    package func setModel(_ model: String?) async throws {
        try await ask(["subtype": "set_model", "model": .string(model ?? "default")])
    }

    package static func changesModel(_ prompt: String) -> Bool { prompt.hasPrefix("/model ") }

    package func currentModel() async throws -> String? {
        try await ask(["subtype": "get_settings"])["applied"]?["model"]?.string
    }

    package func setPermissionMode(_ mode: PermissionMode) async throws {
        try await ask(["subtype": "set_permission_mode", "mode": .string(mode.rawValue)])
    }

    /// Makes the CLI rescan skills and plugins. It also starts new servers from `.mcp.json` that are not blocked.
    package func reloadExtensions() {
        tell(["subtype": "reload_plugins"])
        tell(["subtype": "reload_skills"])
    }

    package func stop() async { await child.stop() }

    /// Sends a control request whose reply does not matter.
    func tell(_ request: JSONValue, id: String = UUID().uuidString) {
        write(["type": "control_request", "request_id": .string(id), "request": request])
    }

    @discardableResult
    func ask(_ request: JSONValue) async throws -> JSONValue {
        let id = UUID().uuidString
        let timer = Task {
            try await Task.sleep(for: .seconds(15))
            settle(id, with: .failure(ClaudeProgram.Failure(description: "Claude Code did not answer in 15 s.")))
        }
        defer { timer.cancel() }
        return try await withCheckedThrowingContinuation { continuation in
            questions.withLock { questions in
                if let ending = questions.ending { return continuation.resume(throwing: ending) }
                questions.waiting[id] = continuation
            }
            tell(request, id: id)
        }
    }

    private func settle(_ id: String, with result: Result<JSONValue, any Error>) {
        questions.withLock { $0.waiting.removeValue(forKey: id) }?.resume(with: result)
    }

    /// Fails the pending control requests, and all later ones.
    private func failQuestions(with failure: ClaudeProgram.Failure) {
        let ids = questions.withLock { questions in
            questions.ending = failure
            return Array(questions.waiting.keys)
        }
        for id in ids { settle(id, with: .failure(failure)) }
    }

    private func respond(_ response: JSONValue) { write(["type": "control_response", "response": response]) }

    private func write(_ message: JSONValue) { child.write(Self.line(of: message)) }

    /// Only a number that is not finite fails to encode, and none comes out of JSON.
    private static func line(of message: JSONValue) -> [UInt8] {
        (try? WireFormat.encoder.encode(message)).map { $0 + [0x0A] } ?? []
    }

    /// Builds a user message. Blocks the calling thread while it reads the pictures.
    private static func message(_ prompt: String, pictures: [Picture], id: String) -> JSONValue {
        let blocks = pictures.compactMap(\.block) + (prompt.isEmpty ? [] : [["type": "text", "text": .string(prompt)]])
        let content: JSONValue = pictures.isEmpty ? .string(prompt) : .array(blocks)
        return ["type": "user", "uuid": .string(id), "message": ["role": "user", "content": content]]
    }

    private func relay(to events: AsyncStream<ClaudeEvent>.Continuation) async {
        var splitter = LineSplitter(limit: Fields.lineLimit)
        for await event in child.events {
            switch event {
            case .output(let bytes):
                for event in splitter.split(bytes).compactMap(read) { events.yield(event) }
            case .familyChanged(let family):
                events.yield(.familyChanged(family))
            case .exited(let exit):
                failQuestions(with: ClaudeProgram.Failure(description: "Claude Code \(exit.summary)"))
                events.yield(.exited(exit))
            }
        }
        events.finish()
    }

    private func read(_ line: LineSplitter.Line) -> ClaudeEvent? {
        lines.withLock { $0 += 1 }
        guard case .complete(let json) = line else {
            return .entry(Entry(skippedLine: UUID().uuidString.lowercased(), at: Date()))
        }
        guard let fields = Fields(json: json) else { return nil }
        switch fields.string("type") {
        case "control_request": return readRequest(fields)
        case "control_response": return readReply(fields.object("response"))
        case "system" where fields.string("subtype") == "task_started": noteAgent(startedIn: fields)
        case "system" where fields.string("subtype") == "hook_started": openHooks.withLock { $0 += 1 }
        case "system" where fields.string("subtype") == "hook_response": openHooks.withLock { $0 -= 1 }
        default: return ClaudeEvent(fields)
        }
        return nil
    }

    private func noteAgent(startedIn line: Fields) {
        guard let id = line.string("task_id"), let type = line.string("subagent_type") else { return }
        agentNames.withLock { $0[id] = line.string("description").map { "\($0) (\(type))" } ?? type }
    }

    private func readRequest(_ line: Fields) -> ClaudeEvent? {
        guard let id = line.string("request_id"), let request = line.object("request") else { return nil }
        if request.string("subtype") == "can_use_tool" {
            let agent = request.string("agent_id").flatMap { id in agentNames.withLock { $0[id] } }
            return .approvalAsked(ApprovalRequest(id: id, request: request, agentName: agent))
        }
        // Left unanswered, it would hold up the turn for ever.
        respond(["subtype": "error", "request_id": .string(id), "error": "ILS does not support this request."])
        return nil
    }

    /// The reply to `initialize` says which mode the process has taken.
    private func readReply(_ reply: Fields?) -> ClaudeEvent? {
        guard let reply, let id = reply.string("request_id") else { return nil }
        guard questions.withLock({ $0.waiting[id] != nil }) else {
            return reply.object("response")?.string("current_permission_mode").map {
                .started(mode: .init(rawValue: $0))
            }
        }
        if reply.string("subtype") == "success" {
            settle(id, with: .success(reply.json("response") ?? [:]))
        } else {
            settle(
                id, with: .failure(ClaudeProgram.Failure(description: reply.string("error") ?? "Claude Code refused.")))
        }
        return nil
    }
}
