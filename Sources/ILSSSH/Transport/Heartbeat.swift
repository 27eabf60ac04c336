import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// Reads whatever arrives, and ends the connection when the host has gone silent.
final class Heartbeat: Job, @unchecked Sendable {
    private let session: Session
    private let interval: Duration
    /// libssh2 reads from the socket only on behalf of a channel, so a closed one is kept for the purpose.
    private let spare: OpaquePointer
    private var heard = 0
    private var silentIntervals = 0
    private var nextBeat: ContinuousClock.Instant
    /// Set to send a keep-alive to the host.
    var wantsProbe = false

    private init(_ session: Session, interval: Duration, spare: OpaquePointer) {
        self.session = session
        self.interval = interval
        self.spare = spare
        nextBeat = .now + interval
        libssh2_keepalive_config(session.library, 1, 2)
    }

    static func start(in session: Session, interval: Duration) async throws -> Heartbeat {
        let opening = Opening(.session(window: 64 << 10), in: session)
        return try await session.perform(timeout: session.timeout) {
            guard let spare = try opening.advance(),
                try session.check(libssh2_channel_close(spare), "The host did not finish the login.") != nil
            else { return nil }
            let heartbeat = Heartbeat(session, interval: max(interval, .seconds(1)), spare: spare)
            session.add(heartbeat)
            return heartbeat
        }
    }

    var deadline: ContinuousClock.Instant? { wantsProbe ? min(nextBeat, .now + .milliseconds(200)) : nextBeat }

    func advance() -> Bool {
        var byte: CChar = 0
        let result = libssh2_channel_read_ex(spare, 0, &byte, 1)
        if result < 0, result != LIBSSH2_ERROR_EAGAIN { session.close(.broken(Session.lost)) }
        if heard != session.wire.received {
            (heard, silentIntervals, nextBeat) = (session.wire.received, 0, .now + interval)
        } else if nextBeat <= .now {
            // Count intervals rather than elapsed time, so that a suspended app does not time out when it resumes.
            (silentIntervals, nextBeat, wantsProbe) = (silentIntervals + 1, .now + interval, true)
            if silentIntervals == 3 { session.close(.broken(.stoppedAnswering)) }
        }
        if wantsProbe { probe() }
        return false
    }

    func abort(_: SSHError) {}

    /// Sends a keep-alive. libssh2 sends at most one in two seconds, and does not report whether it did.
    private func probe() {
        let queued = session.wire.queued
        libssh2_keepalive_send(session.library, nil)
        wantsProbe = session.wire.queued == queued
    }
}

extension SSHError {
    static let stoppedAnswering = SSHError.disconnected("The host stopped answering.")
}
