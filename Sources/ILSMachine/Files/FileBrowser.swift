import ClaudeCode
import Foundation
import HostSystem
import ILSCore
import ILSHistory
import ILSShared

/// Lists and reads the home and project folders. It never writes.
package struct FileBrowser: Sendable {
    let home: String
    let dataFolder: String
    let claudeHome: ClaudeHome
    let projects: ProjectService

    /// Folders come first, and hidden names last among each.
    package func listing(of path: String?, window: Window) async throws -> FileListing {
        try await open(path ?? "~") { folder, rules in
            guard folder.status.kind == .folder else { throw APIError(.validation, "The path is not a folder.") }
            let entries = try folder.entries().map { name, status in
                let path = folder.path == "/" ? "/\(name)" : "\(folder.path)/\(name)"
                let isFolder = status.kind == .folder || (status.kind == .link && Files.isFolder(path))
                let order = (isFolder ? 0 : 1, name.hasPrefix(".") ? 1 : 0, name.lowercased(), name)
                return (path: path, status: status, order: order)
            }
            let shown = entries.sorted { $0.order < $1.order }.dropFirst(window.offset).prefix(window.limit)
            let items = shown.map { Self.entry(at: $0.path, status: $0.status, rules: rules) }
            return FileListing(
                path: folder.path, parent: Files.parent(of: folder.path).flatMap { rules.isInside($0) ? $0 : nil },
                page: Page(items: items, total: entries.count, in: window))
        }
    }

    /// Each file is named by its path below the folder.
    package func find(_ text: String, in path: String?) async throws -> Findings<FileEntry> {
        let words = text.lowercased().split(separator: " ")
        guard (1...20).contains(words.count) else { throw APIError(.validation, "The q must have 1 to 20 words.") }
        return try await open(path ?? "~") { folder, rules in
            guard folder.status.kind == .folder else { throw APIError(.validation, "The path is not a folder.") }
            return FileSearch(rules: rules, words: words).findings(below: folder.path)
        }
    }

    package func preview(of path: String, revealing: Bool = false) async throws -> FilePreview {
        try await open(path) { try HostFile($0, askedAs: path, rules: $1, revealing: revealing).preview }
    }

    /// The path with its links resolved. Throws unless the file may be edited.
    package func editablePath(_ path: String) async throws -> String {
        let preview = try await preview(of: path)
        guard preview.isEditable == true else {
            throw APIError(
                .validation,
                "This file cannot be edited here: it is binary, not UTF-8, over 256 KB, or of a kind that holds secrets."
            )
        }
        return preview.file.path
    }

    package func content(of path: String, revealing: Bool = false) async throws -> HostFile {
        try await open(path) { pinned, rules in
            let file = try HostFile(pinned, askedAs: path, rules: rules, revealing: revealing)
            guard !file.preview.isMasked else { throw FileRules.secret }
            return file
        }
    }

    private func open<Value: Sendable>(
        _ typed: String, use: @escaping @Sendable (PinnedPath, FileRules) throws -> Value
    ) async throws -> Value {
        let path = Files.expandingTilde(typed, home: home)
        guard path.utf8.first == UInt8(ascii: "/"), !path.utf8.contains(0), path.utf8.count < 4096 else {
            throw APIError(.validation, "The path must start with / or ~, and be under 4,096 bytes.")
        }
        let folders = try await projects.all().map(\.path)
        return try await offload {
            let rules = FileRules(home: home, projects: folders, dataFolder: dataFolder, claudeHome: claudeHome)
            do {
                let pinned = try PinnedPath(Self.allowed(path, by: rules).path)
                // Check the rules again, against the file that was actually opened.
                if let refusal = rules.refusal(of: pinned.path, status: pinned.status) { throw refusal }
                return try use(pinned, rules)
            } catch let error as SystemError {
                throw APIError([EACCES, EPERM].contains(error.code) ? .forbidden : .notFound, error.description)
            }
        }
    }

    /// Resolves a path and checks it against the rules before it is opened, since opening a device can
    /// have side effects.
    private static func allowed(_ path: String, by rules: FileRules) throws -> (path: String, status: PinnedPath.Status)
    {
        // Check the nearest ancestor that exists, so that a refusal does not reveal whether the path exists.
        for nearest in sequence(first: path, next: Files.parent) {
            guard let real = try? Files.resolve(nearest), let status = PinnedPath.Status(real) else { continue }
            if let refusal = rules.refusal(of: real, status: status) { throw refusal }
            if SecretFiles.hasSecretName(path) { throw FileRules.secret }
            if nearest == path { return (real, status) }
            break
        }
        throw APIError(.notFound, "There is nothing at this path.")
    }

    private static func entry(at path: String, status: PinnedPath.Status, rules: FileRules) -> FileEntry {
        do {
            if status.kind == .link { return FileEntry(path, status: try allowed(path, by: rules).status) }
            if let refusal = rules.refusal(of: path, status: status) { throw refusal }
            return FileEntry(path, status: status)
        } catch {
            var entry = FileEntry(name: Folder(path: path).name, path: path)
            entry.isDirectory = Files.isFolder(path)
            entry.refusal = (error as? APIError)?.reason
            return entry
        }
    }
}

extension FileEntry {
    init(_ path: String, status: PinnedPath.Status) {
        self.init(name: Folder(path: path).name, path: path)
        isDirectory = status.kind == .folder
        size = isDirectory ? nil : status.info.size
        modifiedAt = status.info.modifiedAt
    }
}
