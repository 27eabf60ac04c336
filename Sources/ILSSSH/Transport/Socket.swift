import Foundation

/// A non-blocking TCP socket, closed when it is released.
final class Socket {
    enum Transfer {
        case bytes(Int)
        case wouldBlock
        case failed(Int32)

        init(_ result: Int) {
            self = result >= 0 ? .bytes(result) : [EAGAIN, EINTR].contains(errno) ? .wouldBlock : .failed(errno)
        }
    }

    #if os(Linux)
        static let streamType = Int32(SOCK_STREAM.rawValue)
        private static let sendFlags = Int32(MSG_NOSIGNAL)
    #else
        static let streamType = SOCK_STREAM
        private static let sendFlags: Int32 = 0
    #endif

    let descriptor: Int32

    /// Takes over the result of `socket` or `accept`.
    private init?(_ descriptor: Int32) {
        guard descriptor >= 0 else { return nil }
        self.descriptor = descriptor
        Self.makeNonBlocking(descriptor)
        enable(TCP_NODELAY, level: Int32(IPPROTO_TCP))
        #if !os(Linux)
            enable(SO_NOSIGPIPE, level: SOL_SOCKET)
        #endif
    }

    deinit { close(descriptor) }

    static func makeNonBlocking(_ descriptor: Int32) {
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
    }

    /// Only starts to connect. `isConnected` tells how it went.
    static func connecting(to address: Address) throws(SSHError) -> Socket {
        guard let made = Socket(socket(address.family, streamType, 0)) else { throw .connectFailure(errno) }
        let result = address.bytes.withUnsafeBytes {
            connect(made.descriptor, $0.baseAddress?.assumingMemoryBound(to: sockaddr.self), socklen_t($0.count))
        }
        guard result == 0 || errno == EINPROGRESS else { throw .connectFailure(errno) }
        return made
    }

    static func listening(onLoopbackPort port: UInt16) throws(SSHError) -> (socket: Socket, port: Int) {
        guard let made = Socket(socket(AF_INET, streamType, 0)) else { throw .listenFailure(errno, port: port) }
        made.enable(SO_REUSEADDR, level: SOL_SOCKET)
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = UInt32(0x7F00_0001).bigEndian
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        let isListening = withUnsafeMutablePointer(to: &address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                bind(made.descriptor, $0, size) == 0 && listen(made.descriptor, 128) == 0
                    && getsockname(made.descriptor, $0, &size) == 0
            }
        }
        guard isListening else { throw .listenFailure(errno, port: port) }
        return (made, Int(UInt16(bigEndian: address.sin_port)))
    }

    func isConnected() throws(SSHError) -> Bool {
        var watch = watch(for: POLLOUT)
        guard poll(&watch, 1, 0) > 0 else { return false }
        var (failure, size) = (Int32(0), socklen_t(MemoryLayout<Int32>.size))
        getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &failure, &size)
        guard failure == 0 else { throw .connectFailure(failure) }
        return true
    }

    /// If this is nil, `errno` says why.
    func acceptNext() -> Socket? { Socket(accept(descriptor, nil, nil)) }

    func read(into buffer: UnsafeMutableRawBufferPointer) -> Transfer {
        Transfer(recv(descriptor, buffer.baseAddress, buffer.count, 0))
    }

    /// Sends as much as the socket accepts, and removes those bytes from `data`.
    func write(from data: inout Data) -> Transfer {
        let result = data.withUnsafeBytes { Transfer(send(descriptor, $0.baseAddress, $0.count, Self.sendFlags)) }
        if case .bytes(let count) = result { data.discardFirst(count) }
        return result
    }

    func finishWriting() { shutdown(descriptor, Int32(SHUT_WR)) }

    func watch(for events: Int32) -> pollfd { pollfd(fd: descriptor, events: Int16(events), revents: 0) }

    private func enable(_ option: Int32, level: Int32) {
        var on: Int32 = 1
        setsockopt(descriptor, level, option, &on, socklen_t(MemoryLayout<Int32>.size))
    }
}

extension Data {
    /// Drops bytes from the front and frees them. `removeFirst` only moves the start index, so a queue that is never
    /// empty would retain everything that ever passed through it.
    mutating func discardFirst(_ count: Int) {
        self = dropFirst(count)
        if startIndex > self.count { self = withUnsafeBytes { Data($0) } }
    }
}

extension SSHError {
    fileprivate static func connectFailure(_ code: Int32) -> SSHError {
        switch code {
        case ECONNREFUSED: .unreachable("The host refused the connection. Check the port, and that SSH is turned on.")
        case ETIMEDOUT: .timedOut
        default: .unreachable("The host cannot be reached: \(String(cString: strerror(code))).")
        }
    }

    fileprivate static func listenFailure(_ code: Int32, port: UInt16) -> SSHError {
        .failed("Port \(port) cannot be opened on this device: \(String(cString: strerror(code))).")
    }
}
