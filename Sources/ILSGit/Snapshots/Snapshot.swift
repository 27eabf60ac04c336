import Foundation

/// The files of a folder at one moment: a commit in one of ILS's own object stores.
struct Snapshot: Codable, Hashable, Sendable {
    /// What a git tree cannot hold. It is stored as the commit's message.
    struct Details: Codable, Equatable, Sendable {
        /// The folder, which is the top of the checkout if it is in one.
        var folder: String
        /// The permissions of most of its files that are not executable. Those of most folders and programs follow.
        var usualMode = 0o644
        /// The permissions that differ from the usual ones, by `exactKey`. A folder's path ends with a slash.
        var modes: [String: Int] = [:]
        /// The files that were too large or could not be read, each with its size and time.
        var leftOut: [String: String] = [:]
        /// Files and folders that earlier snapshots had, and that git ignores by now.
        var nowIgnored: Set<String> = []
        /// The ignore rules from outside the folder: the user's global ones, and `info/exclude`.
        var excludes = ""

        func usualMode(isExecutable: Bool) -> Int { isExecutable ? usualMode | (usualMode & 0o444) >> 2 : usualMode }

        /// False if the snapshot cannot tell whether this file existed.
        func covers(_ path: String) -> Bool {
            leftOut[path] == nil && (nowIgnored.isEmpty || nowIgnored.isDisjoint(with: path.foldersAbove + [path]))
        }

        func state(of path: String, gitMode: String, blob: String) -> FileState? {
            guard gitMode != "120000" else { return FileState(blob: blob, mode: nil) }
            guard gitMode.hasPrefix("100") else { return nil }
            return FileState(blob: blob, mode: modes[path.exactKey] ?? usualMode(isExecutable: gitMode == "100755"))
        }
    }

    let store: String
    let commit: String
    let tree: String
}

/// What a snapshot has at one path.
struct FileState: Hashable, Sendable {
    let blob: String
    /// Nil for a link.
    let mode: Int?
}

/// How one file differs between two snapshots. A state is nil where the file does not exist.
struct Difference: Sendable {
    let path: String
    var oldPath: String?
    let old: FileState?
    let new: FileState?
    /// Nil for a binary file.
    var insertions: Int?
    var deletions: Int?
}

/// Why no snapshot was taken, as the end of a sentence.
struct SnapshotRefusal: Error {
    let reason: String
}

enum SnapshotLimits {
    static let fileSize = 64 << 20
    /// These two are for what one snapshot adds.
    static let newFiles = 500_000
    static let newBytes = 2 << 30
    static let totalBytes = 5 << 30
    static let age: TimeInterval = 30 * 86400
}
