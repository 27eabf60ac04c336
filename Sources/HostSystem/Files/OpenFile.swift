import Foundation

/// A plain file, open for reading at any offset until this is released. Every member blocks the calling thread.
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
        self.path = path
        self.descriptor = descriptor
        info = Files.Info(status)
    }

    deinit { close(descriptor) }

    /// Fewer bytes if the file ends first.
    package func bytes(at offset: Int, count: Int) throws -> [UInt8] {
        try Descriptor.read(descriptor, at: offset, count: min(count, info.size - offset), path: path)
    }
}
