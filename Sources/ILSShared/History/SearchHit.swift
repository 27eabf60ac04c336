import Foundation

/// A search result: a message that contains the search terms.
public struct SearchHit: Codable, Hashable, Sendable {
    /// A range of the snippet to highlight, in UTF-16 code units.
    public struct Mark: Codable, Hashable, Sendable {
        public var start: Int
        public var length: Int

        package init(start: Int, length: Int) {
            self.start = start
            self.length = length
        }
    }

    public var sessionId: String
    public var messageId: String
    /// For a subagent's message, the `subagent` value with which to request its messages. Otherwise nil.
    public var subagent: String?
    public var role = Message.Role.user
    /// The session's title.
    public var title: String
    public var projectName: String?
    /// One line of plain text around the match.
    public var snippet: String
    /// The ranges of the search terms in the snippet, in order and without overlap.
    public var marks: [Mark] = []
    public var createdAt: Date

    package init(sessionId: String, messageId: String, title: String, snippet: String, createdAt: Date) {
        self.sessionId = sessionId
        self.messageId = messageId
        self.title = title
        self.snippet = snippet
        self.createdAt = createdAt
    }

    /// A search ranks this many matches at most, from the most recent sessions.
    package static let limit = 1000
}
