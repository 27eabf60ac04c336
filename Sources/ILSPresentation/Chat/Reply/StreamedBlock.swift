import ILSShared

/// The state needed to draw the streaming block, and to keep its row ids once it becomes part of a message.
struct StreamedBlock: Equatable, Sendable {
    /// For a block of a message, as `MESSAGE.INDEX`, the id that its row had while it streamed.
    private(set) var rowIDs: [String: String] = [:]
    /// In Unicode scalars.
    private(set) var length = 0
    private var reply = ReplyPieces()

    var rowID: String { "streamed-\(rowIDs.count)" }
    var pieces: [ReplyPieces.Piece] { reply.pieces }

    mutating func append(_ delta: Delta) {
        if case .text(let more) = delta { reply.append(more) }
        if case .thinking(let more) = delta { length += more.unicodeScalars.count }
    }

    /// Ends the streaming block. `part`, if given, is the message part whose first block it has become.
    mutating func end(as part: MessagePart? = nil) {
        if let part, length > 0 || reply != ReplyPieces(), case let place = "\(part.messageId).\(part.blockIndex)",
            rowIDs[place] == nil
        {
            rowIDs[place] = rowID
        }
        (reply, length) = (ReplyPieces(), 0)
    }
}
