import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// An open channel. As a `Job`, it sends the input that was queued for it. Only the session's thread may use it.
final class Channel: Job, @unchecked Sendable {
    enum Output {
        case data(Data)
        case end
    }

    static let closed = SSHError.failed("The terminal or command has ended.")

    let session: Session
    var newSize: (columns: Int32, rows: Int32)?
    var wantsInputEnded = false
    private(set) var outgoing = Data()
    private(set) var sent = 0
    private var handle: OpaquePointer?
    private var sizeInFlight: (columns: Int32, rows: Int32)?
    private var isInputEnded = false
    private var isClosing = false

    init(_ handle: OpaquePointer, in session: Session) {
        self.handle = handle
        self.session = session
        session.add(self)
    }

    func pointer() throws(SSHError) -> OpaquePointer {
        guard let handle, !isClosing else { throw Self.closed }
        return handle
    }

    var isClosed: Bool { (try? libssh2_channel_wait_closed(pointer()) == 0) ?? true }

    func queue(_ data: Data) {
        guard !wantsInputEnded, !isClosing else { return }
        outgoing.append(data)
        session.isBusy = true
    }

    func close() { (isClosing, session.isBusy) = (true, true) }

    /// Returns nil if nothing can be read now, which during a key exchange happens even with output waiting. `end`
    /// means that both streams are drained. The host may send more only as this is called.
    func read(errors: Bool = false) throws(SSHError) -> Output? {
        guard let handle, !isClosing else { return .end }
        var data = Data()
        let result = withUnsafeTemporaryAllocation(of: CChar.self, capacity: 32 << 10) { buffer in
            let count = libssh2_channel_read_ex(handle, errors ? 1 : 0, buffer.baseAddress, buffer.count)
            if count > 0 { data = Data(UnsafeRawBufferPointer(buffer).prefix(count)) }
            return count
        }
        guard try session.check(result, "The host's output could not be read.") != nil else { return nil }
        return !data.isEmpty ? .data(data) : libssh2_channel_eof(handle) == 1 ? .end : nil
    }

    /// Nil until the host has closed the channel.
    func exitStatus() throws(SSHError) -> Int? {
        let handle = try pointer()
        guard isClosed else { return nil }
        var name: UnsafeMutablePointer<CChar>?
        libssh2_channel_get_exit_signal(handle, &name, nil, nil, nil, nil, nil)
        guard let name else { return Int(libssh2_channel_get_exit_status(handle)) }
        defer { libssh2_free(session.library, name) }
        let numbers = [
            "HUP": 1, "INT": 2, "QUIT": 3, "ILL": 4, "ABRT": 6, "FPE": 8, "KILL": 9, "SEGV": 11, "PIPE": 13, "ALRM": 14,
            "TERM": 15,
        ]
        return numbers[String(cString: name)].map { 128 + $0 } ?? 255
    }

    func advance() -> Bool {
        guard let handle else { return true }
        sendSize(on: handle)
        sendInput(on: handle)
        guard isClosing else { return false }
        (outgoing, newSize, wantsInputEnded) = (Data(), nil, false)
        if libssh2_channel_free(handle) != LIBSSH2_ERROR_EAGAIN { self.handle = nil }
        return self.handle == nil
    }

    func abort(_: SSHError) { handle = nil }

    private func sendSize(on handle: OpaquePointer) {
        // A call that has to be repeated sends the size that it was first given.
        while let size = sizeInFlight ?? newSize {
            if sizeInFlight == nil { (sizeInFlight, newSize) = (size, nil) }
            if libssh2_channel_request_pty_size_ex(handle, size.columns, size.rows, 0, 0) == LIBSSH2_ERROR_EAGAIN {
                return
            }
            sizeInFlight = nil
        }
    }

    private func sendInput(on handle: OpaquePointer) {
        while !outgoing.isEmpty, !session.wire.isCongested {
            let count = outgoing.withUnsafeBytes {
                libssh2_channel_write_ex(handle, 0, $0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count)
            }
            guard count > 0 else { break }
            outgoing.discardFirst(count)
            sent += count
        }
        if outgoing.isEmpty, wantsInputEnded, !isInputEnded {
            isInputEnded = libssh2_channel_send_eof(handle) != LIBSSH2_ERROR_EAGAIN
        }
    }
}
