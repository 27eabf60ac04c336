import CHostSystem

/// Tells a file or folder from a later one at the same path. The inode alone cannot, since disks reuse inodes at once.
package struct FileIdentity: Codable, Equatable, Sendable {
    private let inode: UInt64
    /// Nanoseconds since 1970, or 0 on a disk that does not record it.
    private let createdAt: Int64

    /// Nil if nothing is there. Blocks the calling thread.
    package init?(_ path: String) {
        guard let info = Files.info(path) else { return nil }
        inode = info.inode
        createdAt = host_creation_time(path)
    }
}
