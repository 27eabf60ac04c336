import ClaudeCode
import ILSShared

extension Conversation {
    /// Where a fork leaves its parent.
    package struct ForkPoint: Sendable {
        package var segments: [SessionRecord.Segment] = []
        package var messageCount = 0
    }

    /// The point nearest to a message from which Claude can resume: after it if possible, and never
    /// between a tool call and its result. Without a message, the latest such point. Nil if there is no
    /// such message. Blocks the calling thread.
    package func forkPoint(at messageID: String?, of segments: [SessionRecord.Segment]) throws -> ForkPoint? {
        guard let wanted = messageID.map(position) ?? count else { return nil }
        let slots = slots
        let nextPrompt = slots.indices.dropFirst(wanted + 1).first { slots[$0].isPrompt } ?? count
        return try forkPoint(among: Array(wanted..<max(wanted, nextPrompt)) + (0..<wanted).reversed(), of: segments)
    }

    /// The last point before a position from which Claude can resume.
    package func forkPoint(before position: Int, of segments: [SessionRecord.Segment]) throws -> ForkPoint {
        try forkPoint(among: (0..<position).reversed(), of: segments)
    }

    private func forkPoint(among candidates: [Int], of segments: [SessionRecord.Segment]) throws -> ForkPoint {
        let slots = slots
        guard let position = try candidates.first(where: { try isResumable(after: $0, among: slots) }),
            let (part, slot) = place(of: position)
        else { return ForkPoint() }
        var kept = Array(segments[...part.segment])
        kept[kept.count - 1].lastRow = try part.transcript.entries(of: [slot], on: part.branch).first?.last?.rowID
        kept[kept.count - 1].cut = nil
        guard kept.last?.lastRow != nil else {
            throw APIError(.conflict, "The transcript has just changed. Try again.")
        }
        return ForkPoint(segments: kept, messageCount: position + 1)
    }

    private func isResumable(after position: Int, among slots: [Branch.Slot]) throws -> Bool {
        let step = try messages(in: (slots[...position].lastIndex(where: \.isSpoken) ?? 0)..<position + 1)
        guard let last = step.last else { return false }
        var openCalls: Set<String> = []
        for block in step.flatMap(\.blocks) {
            if case .toolUse(let use) = block { openCalls.insert(use.id) }
            if case .toolResult(let result) = block { openCalls.remove(result.toolUseId) }
        }
        // On resuming, the CLI drops its own error reports and thinking that led nowhere.
        let isDropped = last.role == .system ? last.kind != .stopped : last.content.isEmpty && last.role == .assistant
        return openCalls.isEmpty && !isDropped
    }
}
