import ClaudeCode
import Database
import HostSystem
import ILSCore

/// The `trusted_folders` table.
struct TrustStore: Sendable {
    /// Tells the folder or repository that was trusted from another that has taken its place.
    struct Identity: Codable, Equatable, Sendable {
        let folder: FileIdentity
        let repository: FileIdentity?

        /// Nil if nothing exists at the path. Blocks the calling thread.
        init?(_ path: String) {
            guard let folder = FileIdentity(path) else { return nil }
            self.folder = folder
            repository = FileIdentity("\(path)/.git")
        }

        /// A folder that was trusted before `git init` is still the same folder after it.
        func matches(_ now: Identity?) -> Bool {
            repository == nil ? folder == now?.folder : repository == now?.repository
        }
    }

    struct Entry: Equatable, Sendable {
        enum Kind: String {
            /// Trusted in ILS, for that folder and nothing below it.
            case folderOnly
            /// Trusted in ILS, and recorded in Claude Code too.
            case shared
            /// Trusted in Claude Code. The entry only stores the identity.
            case claude
        }

        var kind: Kind
        /// Nil for an entry of format 2 whose folder has not been seen since.
        var identity: Identity?
    }

    let database: StateDatabase

    /// By path.
    func entries() async throws -> [String: Entry] {
        let rows = try await database.query("SELECT path, kind, identity_json FROM trusted_folders") { row in
            (row.string(0), Entry(kind: .init(rawValue: row.string(1)) ?? .folderOnly, identity: try row.json(2)))
        }
        return Dictionary(rows) { $1 }
    }

    func save(_ entry: Entry, for path: String) async throws {
        try await database.execute(
            "REPLACE INTO trusted_folders (path, kind, identity_json) VALUES (?, ?, ?)",
            [path, entry.kind.rawValue, JSONColumn(entry.identity)])
    }

    func remove(_ path: String) async throws {
        try await database.execute("DELETE FROM trusted_folders WHERE path = ?", [path])
    }
}
