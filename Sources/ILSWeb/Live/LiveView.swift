import ILSShared

/// What a page is showing. The page carries it, and hands it back when it opens its live connection.
struct LiveView: Codable, Sendable {
    struct List: Codable, Sendable {
        var search: String?
        var isTrash = false
        var limit: Int
    }

    struct Chat: Codable, Sendable {
        var sessionID: String
        /// The position of the first message shown.
        var offset: Int
    }

    var list: List?
    var chat: Chat?

    var json: String { (try? WireFormat.encoder.encode(self)).map { String(decoding: $0, as: UTF8.self) } ?? "{}" }
}
