import Foundation

/// Reads and writes of files, pipes and sockets, repeated when a signal interrupts them.
package enum Descriptor {
    package enum Reading {
        case bytes([UInt8])
        /// A non-blocking descriptor has nothing at the moment.
        case notYet
        case end
        case failed(Int32)
    }

    package static func read(_ descriptor: Int32) -> Reading {
        withUnsafeTemporaryAllocation(of: UInt8.self, capacity: 65536) { buffer in
            while true {
                let count = Foundation.read(descriptor, buffer.baseAddress, buffer.count)
                if count > 0 { return .bytes(Array(buffer[..<count])) }
                if count == 0 { return .end }
                if errno == EAGAIN { return .notYet }
                if errno != EINTR { return .failed(errno) }
            }
        }
    }

    /// Fewer bytes if the file ends first. `path` is for the error.
    static func read(_ descriptor: Int32, at offset: Int, count: Int, path: String) throws -> [UInt8] {
        // With no capacity, the initializer would write to the storage that all empty arrays share.
        guard count > 0 else { return [] }
        return try [UInt8](unsafeUninitializedCapacity: count) { buffer, filled in
            while filled < count, let start = buffer.baseAddress {
                let got = pread(descriptor, start + filled, count - filled, off_t(offset + filled))
                if got == 0 { return }
                if got < 0 && errno != EINTR { throw SystemError("read \(path)") }
                filled += max(got, 0)
            }
        }
    }

    /// Blocks until all is written. False if that failed.
    @discardableResult
    package static func write(_ bytes: [UInt8], to descriptor: Int32) -> Bool {
        var written = 0
        while written < bytes.count {
            let count = bytes[written...].withUnsafeBytes { Foundation.write(descriptor, $0.baseAddress, $0.count) }
            if count < 0 && errno != EINTR { return false }
            written += max(count, 0)
        }
        return true
    }

    package static func setBlocking(_ isBlocking: Bool, _ descriptor: Int32) {
        let flags = fcntl(descriptor, F_GETFL)
        _ = fcntl(descriptor, F_SETFL, isBlocking ? flags & ~O_NONBLOCK : flags | O_NONBLOCK)
    }
}
