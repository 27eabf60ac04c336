import ILSShared

/// The CLI writes one row per block of a reply. This gives each row its place in a message, whose id is the uuid of
/// its first row.
package struct ReplyJoiner: Sendable {
    private var replies: [String: (messageID: String, blockCount: Int)] = [:]

    package init() {}

    package mutating func place(_ entry: Entry) -> MessagePart {
        guard let replyID = entry.replyID else { return MessagePart(messageId: entry.id, content: entry.blocks) }
        let (messageID, blockCount) = replies[replyID] ?? (entry.id, 0)
        replies[replyID] = (messageID, blockCount + entry.blocks.count)
        return MessagePart(messageId: messageID, content: entry.blocks, blockIndex: blockCount)
    }
}
