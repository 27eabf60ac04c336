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

    /// Where the words are.
    public struct Kind: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let prompt = Self(rawValue: "prompt")
        /// Claude's words, and the inputs of its tools.
        public static let reply = Self(rawValue: "reply")
        /// What a tool returned or a command printed.
        public static let output = Self(rawValue: "output")
    }

    public var sessionId: String
    public var messageId: String
    /// For a subagent's message, the `subagent` value with which to request its messages. Otherwise nil.
    public var subagent: String?
    public var role = Message.Role.user
    public var kind: Kind?
    /// In results that are grouped by session: how many of its messages were found, of which this is the best.
    public var matchCount: Int?
    /// Set in the results of several machines, like `machineName`.
    public var machineId: String?
    public var machineName: String?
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
    /// A search that groups by session collects this many sessions. Each page must rank the same ones.
    package static let sessionLimit = 200
}

/// Narrows a search. A nil property matches everything.
public struct SearchFilter: Hashable, Sendable {
    public var projectId: String?
    public var sessionId: String?
    public var kind: SearchHit.Kind?
    /// From this time up to, but not including, `to`.
    public var from: Date?
    public var to: Date?
    /// Only sessions in which Claude's editing tools changed this file. It is a whole path, or the end of one.
    public var file: String?
    /// Gives one hit for each session.
    public var groupsBySession = false

    public init(projectId: String? = nil, sessionId: String? = nil) {
        (self.projectId, self.sessionId) = (projectId, sessionId)
    }
}
