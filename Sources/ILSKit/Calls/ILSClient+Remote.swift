import Foundation
import ILSShared

extension ILSClient {
    /// Lists the server's addresses, including the one in use. Those most likely to work from anywhere come first.
    package func addresses() async throws -> [ReachableAddress] {
        try await call(Routes.addresses, query: ["url": address.absoluteString, "limit": 500]).items
    }

    /// The server's addresses, and one that the user has typed.
    package func addresses(including typed: URL) async throws -> [ReachableAddress] {
        try await call(Routes.addresses, query: ["also": typed.absoluteString, "limit": 500]).items
    }

    /// Sends the address's challenge, to check that the server that listed `candidate` still answers there. It sends no
    /// token, and is not retried.
    ///
    /// Returns false if something else answers, and throws if nothing does.
    package func isSameServer(at candidate: ReachableAddress, pin: String?) async throws -> Bool {
        guard let url = URL(string: candidate.url), !candidate.answer.isEmpty else { return false }
        var stranger = ILSClient(address: url).impatient
        stranger.pin = pin
        let reply: Data
        do {
            let question = try stranger.request(Routes.proveIdentity, body: IdentityChallenge(for: candidate))
            let (data, isWhole) = try await stranger.download(question, limit: 4096)
            guard isWhole else { return false }
            reply = data
        } catch let error as ILSError where !error.isTemporary && error != .keyChanged {
            return false
        }
        let proof = try? WireFormat.decoder.decode(Envelope<IdentityProof>.self, from: reply)
        return proof?.data.answer == candidate.answer
    }

    package func tunnel() async throws -> TunnelStatus {
        try await call(Routes.tunnel)
    }

    /// Starts the named tunnel of `token`, or of the token that the server keeps, or else a quick tunnel. It answers
    /// once the tunnel is connected or has failed, or after 20 s.
    package func startTunnel(token: String? = nil) async throws -> TunnelStatus {
        try await call(Routes.startTunnel, body: TunnelRequest(token: token))
    }

    @discardableResult
    package func stopTunnel() async throws -> TunnelStatus {
        try await call(Routes.stopTunnel)
    }

    /// Deletes the saved tunnel token, and stops the named tunnel.
    package func forgetTunnelToken() async throws -> TunnelStatus {
        try await call(Routes.forgetTunnelToken)
    }

    package func remoteAccess() async throws -> RemoteAccess {
        try await call(Routes.remoteAccess)
    }

    package func updateRemoteAccess(_ change: RemoteAccessChange) async throws -> RemoteAccess {
        try await call(Routes.updateRemoteAccess, body: change, isSafeToRepeat: true)
    }

    /// A link to one of the server's addresses, with a fresh pairing code if `pairs` is set.
    package func invitation(to url: String, pairs: Bool) async throws -> Invitation {
        try await call(Routes.invite, body: InvitationRequest(url: url, pairs: pairs))
    }

    package func readiness() async throws -> Readiness {
        try await call(Routes.readiness)
    }

    package func setKeepAwake(_ isOn: Bool) async throws -> KeepAwake {
        try await call(Routes.setKeepAwake, body: KeepAwakeChange(isOn: isOn), isSafeToRepeat: true)
    }
}
