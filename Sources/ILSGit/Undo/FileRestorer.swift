import Cryptography
import Foundation
import HostSystem
import ILSCore
import ILSShared

/// A rewind that can be undone. The files as they were before it are in a folder named by its id.
struct RewindRecord: Codable, Sendable {
    var id = Identifier.make()
    let createdAt: Date
    var paths: [String]
    /// What it left at each path, by `exactKey`. Empty until it has finished.
    var fingerprints: [String: String] = [:]
    /// See `UndoPlan.Item.holdsNoEdits`.
    var holdsNoEdits: Bool?
}

/// Replaces a user's files, exactly and without following links. Every member blocks the calling thread.
enum FileRestorer {
    struct Replacement: Sendable {
        let path: String
        /// A file or link to copy there, or nil to remove what is there.
        let source: String?
        /// The permissions of folders above it that may have to be made, by absolute path.
        var folderModes: [String: Int] = [:]
    }

    /// Whether a file or a link is at the path itself, and not behind a link.
    static func holdsFile(_ path: String) -> Bool {
        Files.hasPlainParents(path) && Files.Entry(path)?.isFileOrLink == true
    }

    /// The same for files with the same bytes and permissions.
    static func fingerprint(of path: String?) -> String {
        guard let path, holdsFile(path), let entry = Files.Entry(path) else { return "none" }
        if entry.kind == .link {
            return "link " + ((try? FileManager.default.destinationOfSymbolicLink(atPath: path)) ?? "")
        }
        let bytes = try? Files.contents(of: path, limit: SnapshotLimits.fileSize)
        return "\(entry.mode) " + (bytes.map { Digest.sha256($0).hex } ?? "\(entry.info.size) \(entry.info.modified)")
    }

    /// Copies those of the files that exist to the same paths below a private folder.
    static func backUp(_ paths: [String], to folder: String) throws {
        try Files.makePrivateFolder(folder)
        for path in paths where holdsFile(path) {
            try Files.makeFolders(above: folder + path)
            try Files.duplicate(path, as: folder + path)
        }
    }

    /// The replacement that puts a file back from a folder made by `backUp`.
    static func restoring(_ path: String, from folder: String) -> Replacement {
        Replacement(path: path, source: holdsFile(folder + path) ? folder + path : nil)
    }

    /// Returns a sentence for each file that could not be replaced. Folders that become empty are removed, except `kept`
    /// and those above it.
    static func apply(_ replacements: [Replacement], keeping kept: String) -> [String: String] {
        var problems: [String: String] = [:]
        // Removals come first, since a file may be in the way of a folder, or the other way round.
        for removal in replacements where removal.source == nil && holdsFile(removal.path) {
            if !Files.removeFile(removal.path) { problems[removal.path] = "\(SystemError("remove \(removal.path)"))" }
        }
        for removal in replacements where removal.source == nil {
            for folder in sequence(first: removal.path, next: Files.parent).dropFirst() {
                guard (kept + "/").path(below: folder) == nil, Files.hasPlainParents(folder),
                    Files.removeEmptyFolder(folder)
                else { break }
            }
        }
        for replacement in replacements {
            guard let source = replacement.source else { continue }
            do { try put(source, for: replacement) } catch {
                problems[replacement.path] = APIError.sentence(for: error)
            }
        }
        return problems
    }

    private static func put(_ source: String, for replacement: Replacement) throws {
        let path = replacement.path
        guard Files.hasPlainParents(path), Files.Entry(path)?.isFileOrLink != false || removeEmptyFolders(at: path)
        else {
            throw APIError(.conflict, "\(path) stays as it is, since another file or folder is in its way.")
        }
        let missing = sequence(first: path, next: Files.parent).dropFirst().prefix { !Files.exists($0) }
        try Files.makeFolders(above: path)
        for folder in missing {
            if let mode = replacement.folderModes[folder] { try Files.setMode(mode | 0o700, of: folder) }
        }
        try Files.duplicate(source, as: path)
    }

    /// Removes a folder that has nothing in it but other such folders.
    private static func removeEmptyFolders(at path: String) -> Bool {
        Files.Entry(path)?.kind == .folder
            && (try? Files.names(in: path))?.allSatisfy { removeEmptyFolders(at: "\(path)/\($0)") } == true
            && Files.removeEmptyFolder(path)
    }
}
