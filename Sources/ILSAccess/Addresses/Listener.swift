import HostSystem

/// Where the HTTP server listens, and how it encrypts.
package struct Listener: Sendable {
    package enum Encryption: Sendable {
        /// HTTPS with ILS's own certificate. Plain HTTP is for loopback and for Tailscale, which encrypts by itself.
        case ownCertificate
        /// HTTPS alone.
        case given(GivenCertificate)
        /// Plain HTTP for everyone, which the user has asked for.
        case none
    }

    package var host: String
    package let port: Int
    package let encryption: Encryption

    package init(host: String, port: Int, encryption: Encryption) {
        (self.host, self.port, self.encryption) = (host, port, encryption)
    }

    package var isWildcard: Bool { ["0.0.0.0", "::"].contains(host) }
    package var isLoopback: Bool { Network.isLoopback(host.lowercased()) }

    /// Whether ILS's own certificate is in use. A server on loopback needs none.
    package var hasOwnCertificate: Bool { if case .ownCertificate = encryption { !isLoopback } else { false } }
    package var givenCertificate: GivenCertificate? { if case .given(let given) = encryption { given } else { nil } }
    package var allowsPlainHTTP: Bool { if case .none = encryption { true } else { false } }

    /// For a program on this machine. With its own certificate, the server also listens on loopback for that.
    package var localURL: String { privateURL(of: isWildcard || hasOwnCertificate ? "127.0.0.1" : host) }

    /// For an address on a network that others can read.
    package func url(of host: String) -> String { url(of: host, isTLS: !allowsPlainHTTP) }

    /// For loopback or Tailscale.
    func privateURL(of host: String) -> String { url(of: host, isTLS: givenCertificate != nil) }

    func url(of host: String, isTLS: Bool) -> String {
        "\(isTLS ? "https" : "http")://\(host.contains(":") ? "[\(host)]" : host):\(port)"
    }

    func covers(_ address: String) -> Bool { isWildcard || host == address }
}
