import CHostSystem
import Foundation

/// Writes lines to a named pipe so that each arrives whole or not at all, even if this process is killed meanwhile.
///
/// A pipe takes a short line in one step. A longer one is put in a file, and copied by a `cat` that outlives this
/// process. That `cat` holds a lock on the file, for which the next writer waits.
final class DurableInput: @unchecked Sendable {
    private let longLinePath: String
    private let copier: Command
    /// Writes block while the program is not reading, so they have a queue to themselves. It guards `pipe`.
    private let queue = DispatchQueue(label: "durable.input")
    private var pipe: Int32?

    /// Throws unless something reads from the pipe. `copier` copies its input to its output.
    init(pipe path: String, longLinePath: String, copier: Command) throws {
        let pipe = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC)
        guard pipe >= 0 else { throw SystemError("open \(path)") }
        Descriptor.setBlocking(true, pipe)
        (self.pipe, self.longLinePath, self.copier) = (pipe, longLinePath, copier)
        queue.async { self.waitForEarlierCopy() }
    }

    func write(_ line: @escaping @Sendable () -> [UInt8], onFailure: @escaping @Sendable (any Error) -> Void) {
        queue.async {
            guard let pipe = self.pipe else { return }
            let bytes = line()
            guard bytes.count > PIPE_BUF else {
                _ = Descriptor.write(bytes, to: pipe)
                return
            }
            do { try self.copy(bytes, to: pipe) } catch { onFailure(error) }
        }
    }

    /// Closes the pipe once all lines have gone out.
    func close() { queue.async { if let pipe = self.pipe.take() { Foundation.close(pipe) } } }

    /// Waits a moment for the lines that have not gone out yet.
    func flush() {
        let group = DispatchGroup()
        queue.async(group: group) {}
        _ = group.wait(timeout: .now() + 1)
    }

    private func copy(_ bytes: [UInt8], to pipe: Int32) throws {
        let file = open(longLinePath, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard file >= 0 else { throw SystemError("write \(longLinePath)") }
        defer {
            unlink(longLinePath)
            Foundation.close(file)
        }
        guard flock(file, LOCK_EX) == 0, Descriptor.write(bytes, to: file), lseek(file, 0, SEEK_SET) == 0 else {
            throw SystemError("write \(longLinePath)")
        }
        _ = host_reap(try copier.spawn(input: file, output: pipe, errors: file))
    }

    private func waitForEarlierCopy() {
        let file = open(longLinePath, O_RDONLY | O_CLOEXEC)
        guard file >= 0 else { return }
        while flock(file, LOCK_EX) != 0, errno == EINTR {}
        unlink(longLinePath)
        Foundation.close(file)
    }
}
