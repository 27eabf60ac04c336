import Foundation
import ILSSSH

/// Carries a server's API through its host's SSH connection.
@MainActor
final class ServerTunnel {
    enum Failure: Error {
        /// The host's `ils` does not know this phone: it was revoked, or the profile now leads to another machine.
        case notPaired
        case closed(String)
    }

    private let ssh: SSHModel
    private var carrier: (connection: SSHConnection, endpoint: RemoteILS.Endpoint, login: SavedServer.Login)?
    private var forward: SSHForward?
    private var isInDoubt = false
    /// Thrown to every request until the next check, so that only the check's back-off decides when to retry the host.
    private var failure: Failure?
    /// True at launch and after a tap. A server that the user stopped in their terminal should not restart by itself.
    private var mayStartServer = true
    private let opening = SharedWork<URL>()

    init(in ssh: SSHModel) { self.ssh = ssh }

    var isOpen: Bool { forward != nil && carrier?.connection.isOpen == true }

    func open(_ login: SavedServer.Login) async throws -> URL {
        if let failure { throw failure }
        return try await opening.value { [self] in
            do {
                return try await establish(login)
            } catch {
                let reason = error as? Failure ?? .closed(error.sentence)
                failure = reason
                throw reason
            }
        }
    }

    /// Marks the tunnel as suspect: the server may have stopped or changed its port, or the connection may have died.
    func doubt() { isInDoubt = true }

    func hasHost(for login: SavedServer.Login) -> Bool { ssh.profiles[login.profileID] != nil }

    func isLoggedIn(for login: SavedServer.Login) -> Bool { ssh.link(to: login.profileID)?.state == .connected }

    func noteServerIsUp() { mayStartServer = false }

    func allowAnotherTry() { failure = nil }

    /// Retries at the user's request: clears the failure and allows starting the server.
    func insist(on login: SavedServer.Login?) {
        (failure, mayStartServer) = (nil, true)
        ssh.link(to: login?.profileID)?.tryAgain()
    }

    /// Calls that are under way may finish in the background. No new one starts on a port that may be lost by then.
    func setActive(_ isActive: Bool) {
        failure = isActive ? nil : .closed("ILS is in the background.")
        if isActive { close() }
    }

    /// The connection stays, for the terminals and for the next forward.
    func close() { forward.take()?.close() }

    private func establish(_ login: SavedServer.Login) async throws -> URL {
        guard let link = ssh.link(to: login.profileID) else { throw Failure.notPaired }
        await link.checkConnection()
        let connection = try await link.connection()
        if isInDoubt || carrier?.connection !== connection || carrier?.login != login {
            let endpoint = try await findServer(for: login, on: connection, of: link.profile)
            if carrier?.connection !== connection || carrier?.endpoint != endpoint { close() }
            (carrier, isInDoubt) = ((connection, endpoint, login), false)
        }
        guard let endpoint = carrier?.endpoint else { throw CancellationError() }
        let open = if let forward { forward } else { try await endpoint.forward(through: connection) }
        forward = open
        return try open.address
    }

    private func findServer(
        for login: SavedServer.Login, on connection: SSHConnection, of profile: SSHProfile
    ) async throws -> RemoteILS.Endpoint {
        let remote = try await RemoteILS(on: connection)
        guard remote.program != nil else { throw Failure.closed("`ils` is no longer installed on \(profile.title).") }
        guard try remote.knows(device: login.deviceID) else { throw Failure.notPaired }
        defer { mayStartServer = false }
        if let running = try remote.endpoint() { return running }
        guard mayStartServer else { throw Failure.closed("ILS is not running on \(profile.title). Try now starts it.") }
        return try await remote.start()
    }
}
