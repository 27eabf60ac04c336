import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// The bytes between libssh2 and the socket.
///
/// Once libssh2 has sent part of a packet, it rejects every call but a repeat of the same one, on any channel. So
/// everything that it sends is accepted at once and queued here, and channels stop writing while the queue is long.
final class Wire {
    var socket: Socket?
    var isConnected = false
    /// Nothing more is read or sent.
    var isCut = false
    private(set) var received = 0
    private(set) var queued = 0
    private var outgoing = Data()

    var isCongested: Bool { outgoing.count > 128 << 10 }
    /// Grows whenever a byte moves.
    var activity: Int { received + queued - outgoing.count }

    var watch: pollfd? { socket?.watch(for: isConnected ? POLLIN | (outgoing.isEmpty ? 0 : POLLOUT) : POLLOUT) }

    func flush() {
        guard !outgoing.isEmpty, !isCut else { return }
        // Reading goes on, since the host may have said why it left.
        if case .failed = socket?.write(from: &outgoing) { outgoing = Data() }
    }

    static func install(in library: OpaquePointer) {
        typealias Callback = @convention(c) (Int32, UnsafeMutableRawPointer?, Int, Int32, Session.Context) -> Int
        let send: Callback = { _, bytes, count, _, context in
            Session.from(context).wire.queue(UnsafeRawBufferPointer(start: bytes, count: count))
        }
        let receive: Callback = { _, bytes, count, _, context in
            Session.from(context).wire.read(into: UnsafeMutableRawBufferPointer(start: bytes, count: count))
        }
        for (kind, callback) in [(LIBSSH2_CALLBACK_SEND, send), (LIBSSH2_CALLBACK_RECV, receive)] {
            _ = libssh2_session_callback_set2(
                library, kind, unsafeBitCast(callback, to: (@convention(c) () -> Void).self))
        }
    }

    private func queue(_ bytes: UnsafeRawBufferPointer) -> Int {
        guard !isCut else { return -Int(EPIPE) }
        outgoing.append(contentsOf: bytes)
        queued += bytes.count
        return bytes.count
    }

    private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        guard !isCut, let socket else { return -Int(ECONNRESET) }
        switch socket.read(into: buffer) {
        case .wouldBlock:
            return -Int(EAGAIN)
        case .bytes(0), .failed:
            isCut = true
            return -Int(ECONNRESET)
        case .bytes(let count):
            received += count
            return count
        }
    }
}
