import Foundation

/// One entry in the history of changes to Claude Code's configuration.
public struct ConfigChange: Codable, Hashable, Identifiable, Sendable {
    /// The part of the configuration that a change affects.
    public struct Area: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let skills = Self(rawValue: "skills")
        public static let mcp = Self(rawValue: "mcp")
        public static let plugins = Self(rawValue: "plugins")
        public static let settings = Self(rawValue: "settings")
        /// A device was added. These entries are in the activity, and not in the history.
        public static let devices = Self(rawValue: "devices")
    }

    public var id: String
    public var area: Area
    public var summary: String
    /// The file or folder mainly concerned.
    public var path: String
    public var createdAt: Date
    /// Whether something other than ILS made it. Then `createdAt` is when ILS noticed.
    public var isOutside = false
    public var canUndo = true
    /// When the change was undone, or nil if it has not been.
    public var undoneAt: Date?
    /// Lines that start with `+`, `-`, a space, or `@` for a heading. Secrets are masked. Not given in lists.
    public var diff: String?
    /// Present if an undo would overwrite later edits: what it would do to them, in the form of `diff`.
    public var overwrites: String?
    /// Present with `overwrites`. Pass it to `ILSClient.undoConfigChange` to overwrite those edits; the undo still
    /// fails if the files have changed again.
    public var revision: String?

    package init(id: String, area: Area, summary: String, path: String, createdAt: Date) {
        self.id = id
        self.area = area
        self.summary = summary
        self.path = path
        self.createdAt = createdAt
    }
}

package struct UndoRequest: Codable, Sendable {
    /// Goes ahead even where later edits are in the way.
    package var revision: String?

    package init(revision: String?) { self.revision = revision }
}
