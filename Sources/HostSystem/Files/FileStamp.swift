import Foundation

/// Enough of a file's status to tell that it has changed without reading it.
package struct FileStamp: Hashable, Sendable {
    package let size: Int
    let isRegular: Bool
    package let modifiedAt: Date
    private let inode: UInt64
    /// Unlike the time of modification, no program can set this one back.
    private let changedAt: Date

    /// Follows links. Nil if nothing is there. Blocks the calling thread.
    package init?(_ path: String) {
        var status = stat()
        guard stat(path, &status) == 0 else { return nil }
        #if canImport(Darwin)
            let (modified, changed) = (status.st_mtimespec, status.st_ctimespec)
        #else
            let (modified, changed) = (status.st_mtim, status.st_ctim)
        #endif
        size = Int(status.st_size)
        isRegular = status.st_mode & S_IFMT == S_IFREG
        inode = UInt64(status.st_ino)
        (modifiedAt, changedAt) = (Self.date(modified), Self.date(changed))
    }

    private static func date(_ time: timespec) -> Date {
        Date(timeIntervalSince1970: Double(time.tv_sec) + Double(time.tv_nsec) / 1e9)
    }
}
