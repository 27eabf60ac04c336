import Foundation

/// A folder that has sessions. Its id is derived from its path.
public struct Project: Codable, Hashable, Identifiable, Sendable {
    public var id: String
    public var name: String
    public var path: String
    /// The name of the folder in which Claude Code keeps this project's transcripts.
    package var encodedPath: String
    /// One line of plain text, from its `package.json` or README.
    public var description: String?
    public var sessionCount = 0
    public var lastAccessedAt: Date
    /// Whether ILS may start Claude Code and git in the folder.
    public var isTrusted = false
    /// What to show the user before they trust the folder. Nil if it is trusted, and always nil in lists.
    public var trustQuestion: TrustQuestion?

    package init(id: String, name: String, path: String, encodedPath: String, lastAccessedAt: Date) {
        self.id = id
        self.name = name
        self.path = path
        self.encodedPath = encodedPath
        self.lastAccessedAt = lastAccessedAt
    }
}

/// One level of the server's file system, for choosing where a session starts.
public struct FolderListing: Codable, Sendable {
    public var path: String
    /// The path of the enclosing folder, or nil at the root.
    public var parent: String?
    public var folders: Page<Folder>
    /// Folders already used with ILS or Claude Code, wherever they are.
    public var recent: [Folder]

    package init(path: String, parent: String?, folders: Page<Folder>, recent: [Folder]) {
        self.path = path
        self.parent = parent
        self.folders = folders
        self.recent = recent
    }
}

/// A folder on the server, with its absolute path.
public struct Folder: Codable, Hashable, Sendable {
    public var name: String
    public var path: String

    package init(path: String) {
        // Split by scalars: a name that starts with a combining mark would fuse with its slash into one character.
        // A transcript that was copied from Windows has a path such as `C:\Users\dev\app`.
        self.name =
            path.unicodeScalars.split(separator: path.dropFirst().hasPrefix(":\\") ? "\\" : "/").last.map(String.init)
            ?? path
        self.path = path
    }
}
