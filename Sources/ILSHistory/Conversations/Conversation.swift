import ClaudeCode
import Foundation
import ILSShared

/// A session's messages as its transcripts have them. It holds only their locations; reading them
/// blocks the calling thread.
package struct Conversation: Sendable {
    /// The stretch that one transcript holds.
    package struct Part: Sendable {
        package let segment: Int
        package let transcript: Transcript
        package let branch: Branch
        fileprivate var slots: [Branch.Slot]

        package init(segment: Int, transcript: Transcript, branch: Branch) {
            self.segment = segment
            self.transcript = transcript
            self.branch = branch
            slots = branch.slots
        }
    }

    package let sessionID: String
    package private(set) var parts: [Part]

    /// A fork's file repeats rows of its parent. Each counts once.
    package init(sessionID: String, parts: [Part]) {
        (self.sessionID, self.parts) = (sessionID, parts)
        guard parts.count > 1 else { return }
        var seen: Set<RowKey> = []
        for index in parts.indices { self.parts[index].slots.removeAll { !seen.insert($0.key).inserted } }
    }

    package var count: Int { parts.reduce(0) { $0 + $1.slots.count } }
    package var slots: [Branch.Slot] { parts.count == 1 ? parts[0].slots : parts.flatMap(\.slots) }

    package func position(of messageID: String) -> Int? {
        var (key, end) = (RowKey(messageID), count)
        for part in parts.reversed() {
            end -= part.slots.count
            if let index = part.slots.lastIndex(where: { $0.key == key }) { return end + index }
        }
        return nil
    }

    package subscript(messageID: String) -> Branch.Slot? { position(of: messageID).flatMap(place)?.slot }

    package func place(of position: Int) -> (part: Part, slot: Branch.Slot)? {
        stretches(in: position..<position + 1).first.map { ($0.part, $0.slots[$0.slots.startIndex]) }
    }

    /// With `isWhole`, tool output is not truncated.
    package func messages(in range: Range<Int>, isWhole: Bool = false) throws -> [Message] {
        try stretches(in: range).flatMap { part, slots in
            let entries = try part.transcript.entries(
                of: slots, on: part.branch, outputLimit: isWhole ? .max : Entry.outputLimit)
            return entries.compactMap { rows in
                let blocks = rows.flatMap(\.blocks).map { isWhole ? Self.whole($0, from: part.transcript) : $0 }
                return rows.first.map {
                    Message(
                        id: $0.id, sessionId: sessionID, role: $0.role, kind: $0.kind, blocks: blocks,
                        createdAt: $0.createdAt)
                }
            }
        }
    }

    package func content(ofBlock index: Int, in messageID: String) throws -> BlockContent? {
        guard let (part, slot) = position(of: messageID).flatMap(place) else { return nil }
        return try part.transcript.content(ofBlock: index, in: slot, on: part.branch)
    }

    /// Nil if no transcript has a subagent by that name.
    package func subagent(_ name: String) throws -> Conversation? {
        for part in parts {
            guard case (var transcript, let thread)? = try part.transcript.subagent(name) else { continue }
            try transcript.refresh()
            let branch = Branch(of: transcript.rows, thread: thread)
            return Conversation(
                sessionID: sessionID, parts: [Part(segment: part.segment, transcript: transcript, branch: branch)])
        }
        return nil
    }

    private func stretches(in range: Range<Int>) -> [(part: Part, slots: ArraySlice<Branch.Slot>)] {
        var start = 0
        return parts.compactMap { part in
            defer { start += part.slots.count }
            let own = (range.lowerBound - start..<range.upperBound - start).clamped(to: part.slots.indices)
            return own.isEmpty ? nil : (part, part.slots[own])
        }
    }

    private static func whole(_ block: Block, from transcript: Transcript) -> Block {
        guard case .toolResult(var result) = block, result.isTruncated == true else { return block }
        result.content = transcript.wholeOutput(of: result)
        result.isTruncated = nil
        return .toolResult(result)
    }
}
