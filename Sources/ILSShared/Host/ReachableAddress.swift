import Foundation

/// An address of the server, with a challenge that only that server, reached at that address, can answer.
///
/// An address can come to belong to someone else: another network uses the same IP addresses, and a quick tunnel's name
/// is released. So a client stores this whole value, and sends the challenge before it sends its token.
public struct ReachableAddress: Codable, Hashable, Sendable {
    /// How an address reaches the server.
    public struct Kind: OpenName {
        public let rawValue: String
        public init(rawValue: String) { self.rawValue = rawValue }

        public static let lan = Self(rawValue: "lan")
        public static let tailscale = Self(rawValue: "tailscale")
        /// The public address that the user has set, such as a reverse proxy's.
        public static let configured = Self(rawValue: "configured")
        /// A Cloudflare tunnel with a fixed host name.
        public static let namedTunnel = Self(rawValue: "namedTunnel")
        /// A temporary Cloudflare tunnel, whose address changes whenever `cloudflared` starts.
        public static let quickTunnel = Self(rawValue: "quickTunnel")
        /// An address that the client supplied and that is none of the other kinds, such as a host name.
        public static let requested = Self(rawValue: "requested")
    }

    /// Such as `https://192.168.1.20:9090`, with no path.
    public var url: String
    public var kind: Kind
    /// If the address has ILS's own certificate: the SHA-256 of its public key, in base64url. It outlasts renewals.
    public var pin: String?
    package var challenge = ""
    package var answer = ""

    package init(url: String, kind: Kind, pin: String? = nil) {
        self.url = url
        self.kind = kind
        self.pin = pin
    }

    /// The code is in the fragment, which browsers do not send, so it reaches no log.
    package func pairingLink(code: String) -> String { "\(url)/pair\(pin.map { "?pin=\($0)" } ?? "")#\(code)" }
}

package struct IdentityChallenge: Codable, Sendable {
    package var url: String
    package var kind: ReachableAddress.Kind
    package var challenge: String

    package init(for address: ReachableAddress) {
        (url, kind, challenge) = (address.url, address.kind, address.challenge)
    }
}

package struct IdentityProof: Codable, Sendable {
    package var answer: String

    package init(answer: String) { self.answer = answer }
}

package struct InvitationRequest: Codable, Sendable {
    package var url: String
    package var pairs: Bool?

    package init(url: String, pairs: Bool) { (self.url, self.pairs) = (url, pairs) }
}

/// A link to the server for another device to scan.
package struct Invitation: Codable, Equatable, Sendable {
    package var link: String
    /// The rows of the link's QR code without its margin, with `1` for a dark square.
    package var qrCode: [String]
    /// When the pairing code in the link stops working, if it has one.
    package var expiresAt: Date?

    package init(link: String, qrCode: [String], expiresAt: Date?) {
        (self.link, self.qrCode, self.expiresAt) = (link, qrCode, expiresAt)
    }
}
