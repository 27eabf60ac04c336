import Foundation
import HostSystem

/// How far a transcript has been read, and what it looked like then.
package struct ReadMark: Equatable, Sendable {
    /// Where the next record begins.
    package var offset = 0
    /// How many bytes of the file were scanned. An incomplete record may lie between `offset` and here.
    package var size = 0
    package var inode = 0
    package var modified = 0
    /// A hash of the bytes at the start of the file and just before `offset`.
    package var fingerprint = 0

    package init() {}

    package var modifiedAt: Date { Date(nanosecondsSince1970: modified) }

    package func isUpToDate(with file: Files.Info) -> Bool {
        size == file.size && modified == file.modified && inode == Int(truncatingIfNeeded: file.inode)
    }
}
