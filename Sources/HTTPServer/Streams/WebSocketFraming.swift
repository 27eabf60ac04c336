import CWslay
import Foundation

/// The WebSocket protocol over a non-blocking socket, by wslay. Not thread-safe.
final class WebSocketFraming {
    enum CloseReason: UInt16 {
        case normal = 1000
        case goingAway = 1001
    }

    private let descriptor: Int32
    private var context: wslay_event_context_ptr?
    /// Bytes that arrived together with the handshake.
    private var early: ArraySlice<UInt8>
    private var messages: [[UInt8]] = []

    init(_ descriptor: Int32, received: [UInt8], limit: Int) {
        self.descriptor = descriptor
        early = received[...]
        var callbacks = wslay_event_callbacks()
        callbacks.recv_callback = { _, buffer, capacity, _, owner in
            WebSocketFraming.at(owner)?.read(into: UnsafeMutableRawBufferPointer(start: buffer, count: capacity)) ?? -1
        }
        callbacks.send_callback = { _, bytes, count, _, owner in
            WebSocketFraming.at(owner).map { $0.checked(write($0.descriptor, bytes, count)) } ?? -1
        }
        callbacks.on_msg_recv_callback = { _, message, owner in
            let isControlFrame = { (opcode: UInt8) in opcode & 0x8 != 0 }
            guard let message = message?.pointee, !isControlFrame(message.opcode) else { return }
            WebSocketFraming.at(owner)?.messages.append(
                Array(UnsafeBufferPointer(start: message.msg, count: message.msg_length)))
        }
        wslay_event_context_server_init(&context, &callbacks, Unmanaged.passUnretained(self).toOpaque())
        wslay_event_config_set_max_recv_msg_length(context, UInt64(limit))
    }

    deinit { wslay_event_context_free(context) }

    /// Reading pauses while a message or many answers to pings wait, so a flood stays in the peer's own buffers.
    var wantsRead: Bool { wslay_event_want_read(context) == 1 && hasRoom }
    var wantsWrite: Bool { wslay_event_want_write(context) == 1 }
    var unsentBytes: Int { wslay_event_get_queued_msg_length(context) }

    func takeMessage() -> [UInt8]? { messages.isEmpty ? nil : messages.removeFirst() }

    func queue(text: [UInt8]) { queue(text, as: WSLAY_TEXT_FRAME) }
    func queuePing() { queue([], as: WSLAY_PING) }

    /// Sends a close frame if the socket accepts it without waiting.
    func sendClose(_ reason: CloseReason) {
        wslay_event_queue_close(context, reason.rawValue, nil, 0)
        wslay_event_send(context)
    }

    /// Reads and writes what the socket allows. False once the connection is finished.
    func exchange() -> Bool {
        guard !wantsRead || wslay_event_recv(context) == 0, wslay_event_send(context) == 0 else { return false }
        return wslay_event_want_read(context) == 1 || wantsWrite || !messages.isEmpty
    }

    private var hasRoom: Bool { messages.isEmpty && wslay_event_get_queued_msg_count(context) < 10_000 }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> WebSocketFraming? {
        pointer.map { Unmanaged<WebSocketFraming>.fromOpaque($0).takeUnretainedValue() }
    }

    private func queue(_ bytes: [UInt8], as opcode: wslay_opcode) {
        bytes.withUnsafeBufferPointer { bytes in
            var message = wslay_event_msg(
                opcode: UInt8(opcode.rawValue), msg: bytes.baseAddress, msg_length: bytes.count)
            wslay_event_queue_msg(context, &message)
        }
    }

    private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int {
        guard early.isEmpty else {
            let count = min(buffer.count, early.count)
            buffer.copyBytes(from: early.prefix(count))
            early = early.dropFirst(count)
            return count
        }
        return hasRoom ? checked(recv(descriptor, buffer.baseAddress, buffer.count, 0)) : fail(WSLAY_ERR_WOULDBLOCK)
    }

    private func checked(_ count: Int) -> Int {
        if count > 0 { return count }
        return fail(count < 0 && [EAGAIN, EINTR].contains(errno) ? WSLAY_ERR_WOULDBLOCK : WSLAY_ERR_CALLBACK_FAILURE)
    }

    private func fail(_ error: wslay_error) -> Int {
        wslay_event_set_error(context, error.rawValue)
        return -1
    }
}
