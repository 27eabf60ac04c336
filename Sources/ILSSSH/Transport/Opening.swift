import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// A channel that is being opened. Only one opens at a time, and one that has begun must be advanced to its end.
final class Opening: @unchecked Sendable {
    enum Kind {
        /// `window` is how much unread output the host may send.
        case session(window: UInt32)
        case tunnel(host: String, port: Int)
    }

    private let kind: Kind
    private let session: Session
    private var opened: OpaquePointer?

    init(_ kind: Kind, in session: Session) {
        self.kind = kind
        self.session = session
    }

    var hasBegun: Bool { session.opener == ObjectIdentifier(self) }

    func advance() throws(SSHError) -> OpaquePointer? {
        guard opened == nil, session.opener == nil || hasBegun else { return opened }
        session.opener = ObjectIdentifier(self)
        let refusal: String
        switch kind {
        case .session(let window):
            opened = libssh2_channel_open_ex(session.library, "session", 7, window, 32768, nil, 0)
            refusal = "The host allows no more terminals or commands on this connection. Close one and try again."
        case .tunnel(let host, let port):
            opened = libssh2_channel_direct_tcpip_ex(session.library, host, Int32(port), "127.0.0.1", 0)
            refusal =
                "The host could not connect to \(host):\(port). Nothing listens there, or forwarding is turned off."
        }
        let code = opened == nil ? libssh2_session_last_errno(session.library) : 0
        if code == LIBSSH2_ERROR_EAGAIN { return nil }
        (session.opener, session.isBusy) = (nil, true)
        if opened == nil { _ = try session.check(min(code, -1), refusal) }
        return opened
    }
}
