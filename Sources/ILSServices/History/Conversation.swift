import ClaudeCode
import ILSShared

/// A session's messages as its transcripts have them.
struct Conversation: Sendable {
    /// Where a fork leaves its parent.
    struct ForkPoint: Sendable {
        var segments: [SessionRecord.Segment] = []
        var messageCount = 0
    }

    private(set) var messages: [Message] = []
    private(set) var gitBranch: String?
    private let segments: [SessionRecord.Segment]
    private var positions: [String: Int] = [:]
    /// For each message, the last of its rows and the segment that holds it.
    private var ends: [(segment: Int, rowID: String)] = []

    /// `branches` has the entries of each segment. A fork's file repeats rows of its parent; each counts once.
    init(sessionID: String, segments: [SessionRecord.Segment], branches: [[Entry]]) {
        self.segments = segments
        var joiner = ReplyJoiner()
        var seen: Set<String> = []
        for (segment, branch) in branches.enumerated() {
            for entry in branch where seen.insert(entry.rowID).inserted {
                add(entry, as: joiner.place(entry), to: sessionID, segment: segment)
            }
        }
    }

    subscript(id: String) -> Message? { positions[id].map { messages[$0] } }

    /// Adds what the transcripts do not have yet, or never got, each in its place by time. Untaken prompts go last.
    func merged(with recent: [Message]) -> [Message] {
        var merged = messages
        for message in recent {
            if let position = positions[message.id], message.blocks.count > merged[position].blocks.count {
                merged[position].blocks = message.blocks
            }
        }
        for message in recent where positions[message.id] == nil {
            let later =
                message.delivery == nil ? merged.reversed().prefix { $0.createdAt > message.createdAt }.count : 0
            merged.insert(message, at: merged.count - later)
        }
        return merged
    }

    /// The place nearest to a message from which Claude can go on: after it if possible, and never between a tool
    /// call and its result. Without a message, the latest such place. Nil if there is no such message.
    func forkPoint(at messageID: String?) -> ForkPoint? {
        guard let wanted = messageID.map({ positions[$0] }) ?? messages.count else { return nil }
        let places = resumablePositions()
        let nextPrompt = messages.indices.dropFirst(wanted + 1).first { messages[$0].isPrompt } ?? messages.count
        let after = places.first { (wanted..<max(wanted, nextPrompt)).contains($0) }
        guard let position = after ?? places.last(where: { $0 < wanted }) else { return ForkPoint() }
        var kept = Array(segments[...ends[position].segment])
        kept[kept.count - 1].lastRow = ends[position].rowID
        return ForkPoint(segments: kept, messageCount: position + 1)
    }

    private func resumablePositions() -> [Int] {
        var openCalls: Set<String> = []
        return messages.indices.filter { position in
            let message = messages[position]
            if message.role == .assistant || message.isPrompt { openCalls = [] }
            for block in message.blocks {
                if case .toolUse(let use) = block { openCalls.insert(use.id) }
                if case .toolResult(let result) = block { openCalls.remove(result.toolUseId) }
            }
            // On resuming, the CLI drops its own error reports and thinking that led nowhere.
            let isDropped =
                message.role == .system
                ? message.kind != .stopped : message.content.isEmpty && message.role == .assistant
            return openCalls.isEmpty && !isDropped
        }
    }

    private mutating func add(_ entry: Entry, as part: MessagePart, to sessionID: String, segment: Int) {
        gitBranch = entry.gitBranch.flatMap { ["", "HEAD"].contains($0) ? nil : $0 } ?? gitBranch
        if let position = positions[part.messageId] {
            guard part.blockIndex > 0 else { return }
            messages[position].blocks += part.content
            ends[position] = (segment, entry.rowID)
            return
        }
        positions[part.messageId] = messages.count
        ends.append((segment, entry.rowID))
        messages.append(
            Message(
                id: part.messageId, sessionId: sessionID, role: entry.role, kind: entry.kind, blocks: part.content,
                createdAt: entry.createdAt))
    }
}

extension Message {
    /// Whether a person wrote it. Tool results have the user's role too.
    var isPrompt: Bool { role == .user && !content.isEmpty }
}
