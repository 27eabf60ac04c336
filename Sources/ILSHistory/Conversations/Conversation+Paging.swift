import Foundation
import ILSShared

/// Which of a session's messages are wanted.
package enum MessageRange: Sendable {
    case from(offset: Int, limit: Int)
    case last(Int)
    /// The messages around one message, or the last messages if it does not exist.
    case around(messageID: String, limit: Int)
}

extension Conversation {
    /// `recent` holds the messages that the transcripts do not have yet, or never got. They are merged in by time, and
    /// prompts that Claude has not started on go last. Blocks the calling thread.
    package func page(_ range: MessageRange, with recent: [Message] = [], isWhole: Bool = false) throws -> Page<Message>
    {
        let extras = try placed(recent.filter { position(of: $0.id) == nil })
        let total = count + extras.count
        let window = window(for: range, total: total, extras: extras)
        let shown = min(window.offset, total)..<min(window.offset + min(window.limit, total), total)
        // Converts a position among all messages to a position among the transcripts' messages.
        let written = { (bound: Int) in bound - extras.count { $0.position < bound } }
        var items = try messages(in: written(shown.lowerBound)..<written(shown.upperBound), isWhole: isWhole).map {
            message in
            var message = message
            if let newer = recent.first(where: { $0.id == message.id }), newer.blocks.count > message.blocks.count {
                message.blocks = newer.blocks
            }
            return message
        }
        for extra in extras where shown.contains(extra.position) {
            items.insert(extra.message, at: min(extra.position - shown.lowerBound, items.count))
        }
        return Page(items: items, total: total, hasMore: shown.upperBound < total, offset: window.offset)
    }

    /// A message's position, or where it would stand if the transcripts had it.
    package func start(of message: Message) throws -> Int {
        try position(of: message.id) ?? placed([message])[0].position
    }

    /// A message that no transcript has, with its position among all messages.
    private typealias Extra = (position: Int, message: Message)

    private func window(for range: MessageRange, total: Int, extras: [Extra]) -> Window {
        switch range {
        case .from(let offset, let limit): return Window(offset: offset, limit: limit)
        case .last(let limit): return Window(offset: max(0, total - limit), limit: limit)
        case .around(let id, let limit):
            let written = position(of: id.lowercased()) ?? position(of: id)
            // Each extra message at or before a position shifts that position by one.
            let shifted = written.map { start in
                extras.reduce(start) { position, extra in extra.position <= position ? position + 1 : position }
            }
            let middle = shifted ?? extras.first { $0.message.id == id }?.position ?? total
            return Window(offset: max(0, min(middle - limit / 2, total - limit)), limit: limit)
        }
    }

    private func placed(_ unwritten: [Message]) throws -> [Extra] {
        guard !unwritten.isEmpty else { return [] }
        let end = try date(at: count - 1) ?? .distantPast
        let places = try unwritten.map {
            $0.delivery != nil || $0.createdAt >= end ? count : try firstPosition(after: $0.createdAt)
        }
        let order = unwritten.indices.sorted { (places[$0], $0) < (places[$1], $1) }
        return order.enumerated().map { (places[$1] + $0, unwritten[$1]) }
    }

    private func firstPosition(after wanted: Date) throws -> Int {
        var (low, high) = (0, count)
        while low < high {
            let middle = (low + high) / 2
            if try date(at: middle) ?? wanted > wanted { high = middle } else { low = middle + 1 }
        }
        return low
    }

    private func date(at position: Int) throws -> Date? { try messages(in: position..<position + 1).first?.createdAt }
}
