import Foundation

/// Blocking file access. From async code, call it inside `offload`.
package enum Files {
    package struct Info: Equatable, Sendable {
        package let size: Int
        package let inode: UInt64
        package let isFolder: Bool
        package let device: Int
        /// Nanoseconds since 1970.
        package let modified: Int

        package var modifiedAt: Date { Date(nanosecondsSince1970: modified) }
        package var age: TimeInterval { -modifiedAt.timeIntervalSinceNow }

        func isSameFile(as other: Info) -> Bool { inode == other.inode && device == other.device }

        init(_ status: stat) {
            #if os(Linux)
                let time = status.st_mtim
            #else
                let time = status.st_mtimespec
            #endif
            size = Int(status.st_size)
            inode = UInt64(status.st_ino)
            device = Int(truncatingIfNeeded: status.st_dev)
            isFolder = status.st_mode & S_IFMT == S_IFDIR
            modified = time.tv_sec &* 1_000_000_000 &+ time.tv_nsec
        }
    }

    /// Follows links. Nil if nothing is there.
    package static func info(_ path: String) -> Info? {
        var status = stat()
        return stat(path, &status) == 0 ? Info(status) : nil
    }

    /// Makes the file count as changed now.
    package static func touch(_ path: String) { utimes(path, nil) }

    package static func isFolder(_ path: String) -> Bool { info(path)?.isFolder == true }

    package static func isProgram(_ path: String) -> Bool { info(path)?.isFolder == false && access(path, X_OK) == 0 }

    /// The absolute path with links, `.` and `..` resolved.
    package static func resolve(_ path: String) throws -> String {
        guard let resolved = realpath(path, nil) else { throw SystemError("open \(path)") }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    /// The folder above an absolute path, or nil for the root.
    package static func parent(of path: String) -> String? {
        let names = path.unicodeScalars.split(separator: "/").map(String.init)
        return names.isEmpty ? nil : "/" + names.dropLast().joined(separator: "/")
    }

    /// As a shell would, for `~` and `~/…`. Any other path stays as it is.
    package static func expandingTilde(_ path: String, home: String) -> String {
        path == "~" || path.hasPrefix("~/") ? home + path.dropFirst() : path
    }

    package static func names(in folder: String) throws -> [String] {
        guard access(folder, R_OK) == 0 else { throw SystemError("read \(folder)") }
        return try FileManager.default.contentsOfDirectory(atPath: folder)
    }

    /// Reads to the end regardless of the reported size, which is zero for files under `/proc`.
    package static func bytes(of path: String) throws -> [UInt8] {
        // A pipe would wait for a writer, and a device may never end.
        let file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard file >= 0 else { throw SystemError("read \(path)") }
        defer { close(file) }
        var status = stat()
        guard fstat(file, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            throw SystemError("read \(path), which is not a file", code: EINVAL)
        }
        guard status.st_size <= 256 << 20 else { throw SystemError("read \(path), over 256 MB", code: EFBIG) }
        var all: [UInt8] = []
        while true {
            switch Descriptor.read(file) {
            case .bytes(let bytes): all += bytes
            case .end, .notYet: return all
            case .failed(let code): throw SystemError("read \(path)", code: code)
            }
        }
    }

    /// Without the byte order mark that some editors put first.
    package static func text(of path: String) throws -> String {
        let bytes = try bytes(of: path)
        return String(decoding: bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? bytes[3...] : bytes[...], as: UTF8.self)
    }

    /// Replaces the file in one step, through a link if it is one, and keeps its mode.
    package static func replace(_ path: String, with bytes: [UInt8]) throws {
        let target = (try? resolve(path)) ?? path
        var status = stat()
        let mode = stat(target, &status) == 0 ? status.st_mode & 0o777 : 0o600
        let draft = "\(target).\(getpid()).tmp"
        let file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode)
        guard file >= 0 else { throw SystemError("write \(path)") }
        defer { close(file) }
        guard Descriptor.write(bytes, to: file), fchmod(file, mode) == 0, fsync(file) == 0, rename(draft, target) == 0
        else {
            defer { unlink(draft) }
            throw SystemError("write \(path)")
        }
    }

    /// Creates the folder if need be, and closes it to other users.
    package static func makePrivateFolder(_ path: String) throws {
        try makePrivateFolders(above: path)
        guard mkdir(path, 0o700) == 0 || isFolder(path), chmod(path, 0o700) == 0 else {
            throw SystemError("make the folder \(path)")
        }
    }

    /// Creates the missing ancestors of a path, closed to other users. Existing folders keep their mode.
    static func makePrivateFolders(above path: String) throws {
        if let folder = parent(of: path), info(folder) == nil { try makePrivateFolder(folder) }
    }

    /// Takes a lock that lasts until this process ends, however it ends. False if another process still has it after
    /// `patience`. Unlike the others here, it does not block.
    package static func lockUntilExit(_ path: String, within patience: Duration) async throws -> Bool {
        try await lock(path, within: patience) != nil
    }

    /// Like `lockUntilExit`, but closing the descriptor releases the lock.
    package static func lock(_ path: String, within patience: Duration) async throws -> Int32? {
        let file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw SystemError("open \(path)") }
        if await waitUntil(within: patience, { flock(file, LOCK_EX | LOCK_NB) == 0 }) { return file }
        close(file)
        return nil
    }

    /// How many bytes this user can still write in a folder. Throws if it cannot be written to at all.
    package static func room(in folder: String) throws -> Int {
        var disk = statvfs()
        guard access(folder, W_OK) == 0, statvfs(folder, &disk) == 0 else { throw SystemError("write in \(folder)") }
        return Int(clamping: UInt64(disk.f_bavail) * UInt64(disk.f_frsize))
    }
}

extension Date {
    package init(nanosecondsSince1970 count: Int) { self.init(timeIntervalSince1970: Double(count) / 1e9) }
}
