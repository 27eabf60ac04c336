import Foundation

/// A plain file, open for reading at any offset until this is released. Every member blocks.
package final class OpenFile: Sendable {
    /// As it was when opened.
    package let info: Files.Info
    private let path: String
    private let descriptor: Int32

    package init(_ path: String) throws {
        // Opening a pipe would otherwise wait for a writer.
        let descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)
        guard descriptor >= 0 else { throw SystemError("read \(path)") }
        var status = stat()
        guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
            close(descriptor)
            throw SystemError("read \(path)", code: EINVAL)
        }
        (self.path, self.descriptor, info) = (path, descriptor, Files.Info(status))
    }

    deinit { close(descriptor) }

    /// Fewer bytes if the file ends first.
    package func bytes(at offset: Int, count: Int) throws -> [UInt8] {
        let wanted = max(0, min(count, info.size - offset))
        return try [UInt8](unsafeUninitializedCapacity: wanted) { buffer, filled in
            while filled < wanted, let start = buffer.baseAddress {
                let got = pread(descriptor, start + filled, wanted - filled, off_t(offset + filled))
                if got == 0 { return }
                if got < 0 && errno != EINTR { throw SystemError("read \(path)") }
                filled += max(got, 0)
            }
        }
    }
}
