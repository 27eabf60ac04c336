import Foundation

/// Reads and replaces a path itself, never what a link there leads to.
extension Files {
    package struct Entry: Sendable {
        package let kind: PinnedPath.Status.Kind
        package let info: Info
        /// The permission bits, with setuid, setgid and sticky.
        package let mode: Int
        /// When its content or its permissions last changed, in whole seconds since 1970.
        package let changedSecond: Int

        package var isFileOrLink: Bool { kind == .file || kind == .link }

        /// Nil if nothing is there.
        package init?(_ path: String) {
            var status = stat()
            guard lstat(path, &status) == 0 else { return nil }
            kind = [S_IFREG: .file, S_IFDIR: .folder, S_IFLNK: .link][status.st_mode & S_IFMT] ?? .special
            (info, mode) = (Info(status), Int(status.st_mode & 0o7777))
            #if canImport(Darwin)
                changedSecond = status.st_ctimespec.tv_sec
            #else
                changedSecond = status.st_ctim.tv_sec
            #endif
        }
    }

    package static func isReadable(_ path: String) -> Bool { access(path, R_OK) == 0 }

    package static func setMode(_ mode: Int, of path: String) throws {
        guard chmod(path, mode_t(mode)) == 0 else { throw SystemError("set the permissions of \(path)") }
    }

    /// Whether every folder above the path is a real folder or is missing, and none is a link or a file.
    package static func hasPlainParents(_ path: String) -> Bool {
        sequence(first: path, next: parent).dropFirst().allSatisfy { [nil, .folder].contains(Entry($0)?.kind) }
    }

    /// Puts a copy of a file or a link at the target in one step, with its permissions. The target's folder must exist.
    package static func duplicate(_ source: String, as target: String) throws {
        guard let entry = Entry(source) else { throw SystemError("read \(source)") }
        let draft = "\(parent(of: target) ?? "")/.ils-\(UUID().uuidString)"
        defer { unlink(draft) }
        if entry.kind == .link {
            let destination = try FileManager.default.destinationOfSymbolicLink(atPath: source)
            guard symlink(destination, draft) == 0 else { throw SystemError("write \(target)") }
        } else {
            try copy(of: source, to: draft)
            try setMode(entry.mode, of: draft)
        }
        guard rename(draft, target) == 0 else { throw SystemError("write \(target)") }
    }

    /// Removes a file or a link. False if there was none.
    @discardableResult
    package static func removeFile(_ path: String) -> Bool { unlink(path) == 0 }

    @discardableResult
    package static func removeEmptyFolder(_ path: String) -> Bool { rmdir(path) == 0 }
}
