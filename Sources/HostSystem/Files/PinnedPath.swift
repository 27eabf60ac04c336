import CHostSystem
import Foundation

/// A file or folder that was opened without following any link. What was checked about its path therefore holds for
/// what is read, even if a part of the path is swapped meanwhile. Every member blocks the calling thread.
package final class PinnedPath: Sendable {
    package struct Status: Sendable {
        package enum Kind: Sendable { case file, folder, link, special }

        package let kind: Kind
        package let info: Files.Info

        /// Of a link itself, not of what it leads to.
        package init?(_ path: String) { self.init(path, in: AT_FDCWD) }

        fileprivate init?(_ name: String, in folder: Int32) {
            var status = stat()
            guard fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 else { return nil }
            self.init(status)
        }

        fileprivate init(_ status: stat) {
            kind = [S_IFREG: .file, S_IFDIR: .folder, S_IFLNK: .link][status.st_mode & S_IFMT] ?? .special
            info = Files.Info(status)
        }
    }

    package let path: String
    /// As it was when opened.
    package let status: Status
    private let descriptor: Int32

    /// The path must have been resolved.
    package init(_ path: String) throws(SystemError) {
        let descriptor = host_open_without_links(path)
        guard descriptor >= 0 else { throw SystemError("open \(path)", code: -descriptor) }
        var status = stat()
        guard fstat(descriptor, &status) == 0 else {
            defer { close(descriptor) }
            throw SystemError("open \(path)")
        }
        self.path = path
        self.descriptor = descriptor
        self.status = Status(status)
    }

    deinit { close(descriptor) }

    /// Fewer bytes if the file ends first.
    package func bytes(at offset: Int, count: Int) throws -> [UInt8] {
        try Descriptor.read(descriptor, at: offset, count: min(count, status.info.size - offset), path: path)
    }

    /// What a folder holds, in no order.
    package func entries() throws -> [(name: String, status: Status)] {
        let copy = openat(descriptor, ".", O_RDONLY | O_CLOEXEC | O_DIRECTORY)
        guard copy >= 0, let folder = fdopendir(copy) else {
            defer { if copy >= 0 { close(copy) } }
            throw SystemError("read \(path)")
        }
        defer { closedir(folder) }
        let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
        var entries: [(name: String, status: Status)] = []
        while let entry = readdir(folder) {
            // A record ends with its name, so the whole of `d_name` must not be copied.
            let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self))
            if name != ".", name != "..", let status = Status(name, in: descriptor) { entries.append((name, status)) }
        }
        return entries
    }
}
