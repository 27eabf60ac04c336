/// The server's health check, which needs no token.
public struct Health: Codable, Equatable, Sendable {
    /// Always `ok`.
    public var status = "ok"
    /// The version of ILS.
    public var version: String
    public var claudeAvailable: Bool
    /// The version of Claude Code, or nil if the server cannot run it.
    public var claudeVersion: String?

    package init(version: String, claudeVersion: String?) {
        self.version = version
        self.claudeAvailable = claudeVersion != nil
        self.claudeVersion = claudeVersion
    }
}

/// What the server tells a paired device about itself and Claude Code.
public struct ServerStatus: Codable, Equatable, Sendable {
    /// Whether the server can run `claude`.
    public var connected: Bool
    public var name: String
    /// The version of ILS.
    public var version: String
    /// Seconds since the server started.
    public var uptime: Double
    /// Paths on the server, under the keys `ils` (its data folder), `claude` (Claude Code's folder) and `settings`.
    public var configPaths: [String: String]
    /// Whether sessions may use the `bypassPermissions` mode.
    public var allowsBypass = false
    /// The version of Claude Code, or nil if the server cannot run it.
    public var claudeVersion: String?
    /// The oldest version of Claude Code that this server works with.
    public var minimumClaudeVersion: String?
    /// Whether Claude Code is logged in, or nil if that is not known.
    public var loggedIn: Bool?
    /// What keeps Claude Code from working and what to do about it, if anything.
    public var problem: String?
    /// How many sessions wait for an answer or are unread.
    public var sessionsInNeed: Int?
    public var work: WorkSummary?
    /// Whether the server has a key for Apple's push service.
    public var hasPushKey: Bool?
    /// The same at every address of this server, and for as long as it keeps its data.
    public var machineId: String?
    public var index = IndexStatus()

    package init(connected: Bool, name: String, version: String, uptime: Double, configPaths: [String: String]) {
        self.connected = connected
        self.name = name
        self.version = version
        self.uptime = uptime
        self.configPaths = configPaths
    }
}

/// A model that the user's Claude Code offers.
public struct ClaudeModel: Codable, Hashable, Identifiable, Sendable {
    /// What to give as a session's `model`.
    public var id: String
    public var name: String
    public var description: String?
    /// The full name of the model that `id` stands for at present.
    public var resolvedId: String?
    /// The values that a session's `effort` can have with this model, lowest first. Nil if it has no such setting.
    public var effortLevels: [String]?
    public var supportsFastMode: Bool?

    package init(id: String, name: String, description: String?) {
        self.id = id
        self.name = name
        self.description = description
    }
}

/// The progress of indexing the transcripts. Until it is complete, lists, search and usage lack the older ones.
public struct IndexStatus: Codable, Equatable, Sendable {
    public var complete = false
    public var filesDone = 0
    public var filesTotal = 0
    /// True while search still lacks some tool output, which is indexed after the messages.
    public var isOutputPending: Bool?

    package init() {}
}

/// Choices that apply to the whole server. In a change, nil keeps the present value.
package struct Preferences: Codable, Equatable, Sendable {
    /// Whether every transcript is kept from Claude Code's clean-up, and not only those of pinned and ILS sessions.
    package var keepAllTranscripts: Bool?
    /// True until the user has chosen, if Claude Code would delete a transcript that ILS does not keep.
    package var asksToKeep: Bool?
    /// The size of all transcripts.
    package var transcriptBytes: Int?

    package init(keepAllTranscripts: Bool? = nil) { self.keepAllTranscripts = keepAllTranscripts }
}
