import Foundation
import HostSystem
import ILSShared

/// A running `claude -p` that speaks JSON lines on its standard input and output.
package final class ClaudeProcess: Sendable {
    /// The last event is `exited`, unless the process was left running for the next server.
    package let reports: AsyncStream<Report>

    private struct Questions {
        /// The control requests that are waiting for a reply, by request id.
        var waiting: [String: CheckedContinuation<JSONValue, any Error>] = [:]
        /// Why there will be no more replies.
        var ending: ClaudeProgram.Failure?
    }

    let program: any RunningProgram
    let reader: Locked<OutputReader>
    let lines = Locked(0)
    /// How often usage was wanted since the open request for it was sent, including that one.
    let usageRequests = Locked(0)
    private let questions = Locked(Questions())

    init(_ program: any RunningProgram, reader: OutputReader, from position: Position = Position(), backlogEnd: Int = 0)
    {
        (self.program, self.reader) = (program, Locked(reader))
        let (reports, continuation) = AsyncStream<Report>.makeStream()
        self.reports = reports
        Task { await relay(from: position, backlogEnd: backlogEnd, to: continuation) }
    }

    /// Takes back a process that an earlier server started. It reports what it wrote since `position`, and then
    /// `caughtUp`, or `exited` if it is gone.
    package static func attach(
        to handle: DurableProcess.Handle, in folder: String, from position: Position, agentNames: [String: String]
    ) async -> (claude: ClaudeProcess, durable: DurableProcess) {
        let backlogEnd = await DurableProcess.outputSize(in: folder)
        let durable = await DurableProcess.attach(to: handle, in: folder, from: position.replyStart)
        if backlogEnd < position.end { durable.abandon() }
        var reader = OutputReader()
        let id = requestID(for: .catchUp)
        (reader.agentNames, reader.catchUpID) = (agentNames, id)
        let process = ClaudeProcess(durable, reader: reader, from: position, backlogEnd: backlogEnd)
        process.tell(["subtype": "initialize"], id: id)
        return (process, durable)
    }

    package var pid: Int32 { program.pid }

    /// What to call each running subagent, by its id.
    package var agentNames: [String: String] { reader.withLock { $0.agentNames } }

    /// How many lines the process has written, parsed or not. A growing count shows that it is still alive.
    package var lineCount: Int { lines.withLock { $0 } }

    /// Whether one of the user's hooks is running. The CLI writes nothing meanwhile, which may take minutes.
    package var isRunningHook: Bool { reader.withLock { $0.openHooks > 0 } }

    /// The id becomes the message's uuid in the transcript, and the CLI never runs the same one twice.
    /// Without `wantsReply`, it only joins the conversation.
    package func send(prompt: String, pictures: [Picture] = [], id: String, wantsReply: Bool = true) {
        var message = Self.message(prompt, pictures: pictures, id: id)
        if !wantsReply { message["shouldQuery"] = false }
        write(.object(message))
    }

    package func answer(_ request: ApprovalRequest, with answer: PermissionAnswer) {
        let response = request.response(to: answer)
        respond(["subtype": "success", "request_id": .string(request.id), "response": response])
    }

    /// Ends the turn and drops queued messages. The process lives on.
    package func interrupt() { tell(["subtype": "interrupt", "cancel_queued": true]) }

    /// Takes a message out of the CLI's queue. False if Claude has already started on it.
    package func withdraw(prompt id: String) async throws -> Bool {
        try await ask(["subtype": "cancel_async_message", "message_uuid": .string(id)])["cancelled"] == true
    }

    /// Makes the CLI rescan skills and plugins. It also starts new servers from `.mcp.json` that are not blocked.
    package func reloadExtensions() {
        tell(["subtype": "reload_plugins"])
        tell(["subtype": "reload_skills"])
    }

    package func stop() async { await program.stop() }

    /// Sends a control request whose reply does not matter.
    func tell(_ request: JSONValue, id: String = UUID().uuidString) {
        write(["type": "control_request", "request_id": .string(id), "request": request])
    }

    /// Sends a control request whose reply comes as events.
    func tell(_ request: JSONValue, for purpose: OutputReader.Purpose) {
        tell(request, id: Self.requestID(for: purpose))
    }

    private static func requestID(for purpose: OutputReader.Purpose) -> String { "\(purpose):\(UUID().uuidString)" }

    @discardableResult
    func ask(_ request: JSONValue, seconds: Int = 15) async throws -> JSONValue {
        let id = UUID().uuidString
        let timer = Task {
            try await Task.sleep(for: .seconds(seconds))
            settle(
                id, with: .failure(ClaudeProgram.Failure(description: "Claude Code did not answer in \(seconds) s.")))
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

    func settle(_ id: String, with result: Result<JSONValue, any Error>) {
        questions.withLock { $0.waiting.removeValue(forKey: id) }?.resume(with: result)
    }

    /// Fails the pending control requests, and all later ones.
    func failQuestions(with failure: ClaudeProgram.Failure) {
        let ids = questions.withLock { questions in
            questions.ending = questions.ending ?? failure
            return Array(questions.waiting.keys)
        }
        for id in ids { settle(id, with: .failure(failure)) }
    }

    func respond(_ response: JSONValue) { write(["type": "control_response", "response": response]) }

    private func write(_ message: JSONValue) { program.write(Self.line(of: message)) }

    /// Only a number that is not finite fails to encode, and none comes out of JSON.
    private static func line(of message: JSONValue) -> [UInt8] {
        (try? WireFormat.encoder.encode(message)).map { $0 + [0x0A] } ?? []
    }

    /// Builds a user message. Blocks the calling thread while it reads the pictures.
    private static func message(_ prompt: String, pictures: [Picture], id: String) -> [String: JSONValue] {
        let blocks = pictures.compactMap(\.block) + (prompt.isEmpty ? [] : [["type": "text", "text": .string(prompt)]])
        let content: JSONValue = pictures.isEmpty ? .string(prompt) : .array(blocks)
        return ["type": "user", "uuid": .string(id), "message": ["role": "user", "content": content]]
    }

}
