import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

extension Session {
    /// The host key algorithms, in a fixed order so that every libssh2 version gets the host key that was pinned.
    /// libssh2 1.10 must not be given names that it does not know: it removes those with an overlapping `memcpy`.
    private static let hostKeys =
        "ssh-ed25519,ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521,"
        + (SSHConnection.supportsRSA ? "rsa-sha2-512,rsa-sha2-256,ssh-rsa" : "ssh-rsa")
    /// With ChaCha20, GCM or encrypt-then-MAC, a host can corrupt libssh2 1.11.1's memory before its key is checked.
    private static let ciphers = "aes256-ctr,aes192-ctr,aes128-ctr"
    private static let macs = "hmac-sha2-256,hmac-sha2-512"

    /// Tries each of the host's addresses in turn.
    func dial(_ host: String, port: Int) async throws {
        let addresses = try await Address.resolve(host, port: port, timeout: timeout)
        for (index, address) in addresses.enumerated() {
            let isLast = index == addresses.count - 1
            do {
                return try await dial(address, timeout: isLast ? timeout : min(timeout, .seconds(3)))
            } catch is SSHError where !isLast {
                continue
            }
        }
    }

    /// Performs the key exchange, and returns the fingerprint of the host key.
    func shakeHands() async throws -> String {
        post { [self] in
            libssh2_session_method_pref(library, LIBSSH2_METHOD_HOSTKEY, Self.hostKeys)
            libssh2_session_method_pref(library, LIBSSH2_METHOD_CRYPT_CS, Self.ciphers)
            libssh2_session_method_pref(library, LIBSSH2_METHOD_CRYPT_SC, Self.ciphers)
            libssh2_session_method_pref(library, LIBSSH2_METHOD_MAC_CS, Self.macs)
            libssh2_session_method_pref(library, LIBSSH2_METHOD_MAC_SC, Self.macs)
        }
        return try await perform(timeout: timeout) { [self] in
            let result = libssh2_session_handshake(library, wire.socket?.descriptor ?? -1)
            if result == LIBSSH2_ERROR_EAGAIN { return nil }
            guard result == 0, let hash = libssh2_hostkey_hash(library, LIBSSH2_HOSTKEY_HASH_SHA256) else {
                throw handshakeFailure(result)
            }
            return "SHA256:" + Data(bytes: hash, count: 32).base64EncodedString().filter { $0 != "=" }
        }
    }

    private func dial(_ address: Address, timeout: Duration) async throws {
        let hasBegun = StepState(false)
        _ = try await perform(timeout: timeout) { [self] () -> Bool? in
            if !hasBegun.value { (wire.socket, hasBegun.value) = (try .connecting(to: address), true) }
            wire.isConnected = try wire.socket?.isConnected() == true
            return wire.isConnected ? true : nil
        }
    }

    private func handshakeFailure(_ code: Int32) -> SSHError {
        guard wire.received > 0 else { return .unreachable("The host closed the connection without a word.") }
        // Before 1.11, libssh2 takes any first line for the banner.
        guard let banner = libssh2_session_banner_get(library), String(cString: banner).hasPrefix("SSH-") else {
            return .unreachable("Something answers on this port, but not as an SSH server.")
        }
        guard code == LIBSSH2_ERROR_KEX_FAILURE, !wire.isCut else { return Self.lost }
        let cause =
            SSHConnection.supportsRSA
            ? "" : " A host that has only an RSA key needs libssh2 1.11, and this is \(SSHConnection.libraryVersion)."
        return .unsupported(
            "The host and ILS have no encryption in common. It must allow aes256-ctr and hmac-sha2-256." + cause)
    }
}
