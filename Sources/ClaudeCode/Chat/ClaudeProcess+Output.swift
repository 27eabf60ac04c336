import Foundation
import HostSystem
import ILSShared

/// Turns the process's output into reports, and sends the requests that it calls for.
extension ClaudeProcess {
    /// What one line of output means, or news of the process itself.
    package struct Report: Sendable {
        package let events: [ClaudeEvent]
        package let position: Position
        /// Whether an earlier server handled this line. It is read again only to rebuild the reply on screen.
        package var isRepeated = false
    }

    /// How far the output has been read, as offsets in bytes.
    package struct Position: Codable, Equatable, Sendable {
        /// The start of the model's latest reply, which no transcript may have yet. Earlier output is not needed.
        package var replyStart = 0
        package var end = 0

        package init() {}
    }

    /// How much output may follow a finished reply before that is taken to be in the transcript.
    private static let replyLifetime = 1 << 20
    /// With a subscription, each request for usage is a call to Anthropic.
    private static let remoteUsagePause = Duration.seconds(10)

    /// `backlogEnd` is where the output ended when this server attached to it.
    func relay(from start: Position, backlogEnd: Int, to reports: AsyncStream<Report>.Continuation) async {
        var splitter = LineSplitter(limit: Fields.lineLimit)
        var (position, offset) = (start, start.replyStart)
        var (lineStart, reportedEnd, isStreaming) = (offset, start.end, false)
        var hasStarted = start.end > 0
        for await event in program.events {
            switch event {
            case .output(let bytes):
                for (line, end) in splitter.splitWithEnds(bytes) {
                    defer { lineStart = offset + end }
                    let (isRepeated, wasInReply) = (offset + end <= start.end, reader.withLock { $0.isInReply })
                    let events = read(line, isRepeated: isRepeated)
                    // A launcher may print anything before the CLI starts.
                    if events == nil, hasStarted, !isRepeated, lineStart < backlogEnd {
                        (program as? DurableProcess)?.abandon()
                    }
                    hasStarted = hasStarted || events?.isEmpty == false
                    let isInReply = reader.withLock { $0.isInReply }
                    for event in events ?? [] { isStreaming = event.leavesBlockOpen ?? isStreaming }
                    position.end = max(start.end, offset + end)
                    if isInReply, !wasInReply { position.replyStart = lineStart }
                    let isStale = !isInReply && !isStreaming && position.end - position.replyStart > Self.replyLifetime
                    if isStale || events?.contains(where: \.endsWork) == true { position.replyStart = offset + end }
                    guard events?.isEmpty == false || position.end - reportedEnd > Self.replyLifetime else { continue }
                    reportedEnd = position.end
                    reports.yield(Report(events: events ?? [], position: position, isRepeated: isRepeated))
                }
                offset += bytes.count
            case .familyChanged(let family):
                reports.yield(Report(events: [.familyChanged(family)], position: position))
            case .exited(let exit):
                failQuestions(with: ClaudeProgram.Failure(description: "Claude Code \(exit.summary)"))
                reports.yield(Report(events: [.exited(exit)], position: position))
            }
        }
        failQuestions(with: ClaudeProgram.Failure(description: "The server is shutting down."))
        reports.finish()
    }

    /// Nil for a line that is not JSON.
    private func read(_ line: LineSplitter.Line, isRepeated: Bool) -> [ClaudeEvent]? {
        lines.withLock { $0 += 1 }
        guard case .complete(let json) = line else {
            return [.entry(Entry(skippedLine: UUID().uuidString.lowercased(), at: Date()))]
        }
        guard let fields = Fields(json: json) else { return json.isEmpty ? [] : nil }
        let reading = reader.withLock { $0.read(fields) }
        guard !isRepeated else { return reading.events }
        if let reply = reading.reply { settle(reply.id, with: reply.result) }
        // Left unanswered, it would hold up the turn for ever.
        if let id = reading.unsupportedRequest {
            respond(["subtype": "error", "request_id": .string(id), "error": "ILS does not support this request."])
        }
        if reading.asksForJobs { tell(["subtype": "initialize"], for: .jobs) }
        if reading.asksForUsage { askForUsage() }
        if let wasRemote = reading.usageWasRemote { usageWasAnswered(pause: wasRemote ? Self.remoteUsagePause : .zero) }
        return reading.events
    }

    /// One request at a time. Whatever is asked for meanwhile becomes a single further one.
    private func askForUsage() {
        let isFirst = usageRequests.withLock { count in
            count += 1
            return count == 1
        }
        if isFirst { tell(Self.usageRequest, for: .usage) }
    }

    private func usageWasAnswered(pause: Duration) {
        Task {
            try await Task.sleep(for: pause)
            let isWantedAgain = usageRequests.withLock { count in
                defer { count = 0 }
                return count > 1
            }
            if isWantedAgain { askForUsage() }
        }
    }
}

extension ClaudeEvent {
    /// Whether a block is partly written after this event. Nil if the event does not change that.
    fileprivate var leavesBlockOpen: Bool? {
        switch self {
        case .delta: true
        case .entry(let entry) where entry.role == .assistant: false
        case .turnEnded: false
        default: nil
        }
    }

    fileprivate var endsWork: Bool { if case .activity(false) = self { true } else { false } }
}
