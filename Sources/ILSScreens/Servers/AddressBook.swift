import Foundation
import ILSKit
import ILSShared

/// The HTTP addresses of one server.
struct AddressBook: Codable, Hashable, Sendable {
    struct Entry: Codable, Hashable, Sendable {
        let url: URL
        /// The identity challenge that the address must pass before it gets the token. Only the pairing address can
        /// lack one, since a challenge cannot be answered through a proxy that hides the requested host name.
        var proof: ReachableAddress?
        /// Typed or scanned by the user, so it stays when the server does not list it.
        let isChosen: Bool

        /// Whether traffic is unencrypted. HTTP over Tailscale counts as encrypted.
        var isPlain: Bool {
            url.scheme == "http" && proof?.kind != .tailscale && url.host?.hasSuffix(".ts.net") != true
        }
    }

    private(set) var entries: [Entry]
    /// Addresses that the user has removed, so that they are not added again from the server's list.
    private var removed: Set<URL> = []

    init(pairedAt url: URL?) { entries = url.map { [Entry(url: $0, isChosen: true)] } ?? [] }

    /// Fetches the server's addresses, omitting a challenge that the pairing address could never pass.
    func list(from client: ILSClient) async throws -> [ReachableAddress] {
        let listed = try await client.addresses()
        guard let paired = entries.first(where: { $0.proof == nil })?.url,
            let proof = Self.proof(of: paired, in: listed)
        else { return listed }
        return (try? await client.isSameServer(at: proof)) == true ? listed : listed.filter { $0 != proof }
    }

    /// Replaces the addresses learnt from the server with its latest list.
    mutating func learn(_ listed: [ReachableAddress]) {
        let offered = listed.compactMap { proof in
            ServerAddress(proof.url).map { Entry(url: $0.url, proof: proof, isChosen: false) }
        }
        entries.removeAll { !$0.isChosen }
        // Updates existing entries first, since only the server knows whether a chosen address is on Tailscale.
        for offer in offered { if let index = index(of: offer.url) { entries[index].proof = offer.proof } }
        // A user who has chosen only encrypted addresses must not be downgraded to plain HTTP.
        let takesPlainHTTP = entries.contains(where: \.isPlain)
        for offer in offered where offer.proof?.kind != .requested && (takesPlainHTTP || !offer.isPlain) {
            if index(of: offer.url) == nil, !removed.contains(offer.url) { entries.append(offer) }
        }
    }

    mutating func add(_ url: URL, proof: ReachableAddress) {
        entries = entries.filter { !Self.isSame($0.url, url) } + [Entry(url: url, proof: proof, isChosen: true)]
        removed.remove(url)
    }

    mutating func remove(_ url: URL) {
        entries.removeAll { $0.url == url }
        removed.insert(url)
    }

    static func proof(of url: URL, in listed: [ReachableAddress]) -> ReachableAddress? {
        listed.first { ServerAddress($0.url).map { isSame($0.url, url) } == true }
    }

    /// Compares two addresses, allowing the scheme's default port to be omitted.
    static func isSame(_ one: URL, _ other: URL) -> Bool {
        let port = { (url: URL) in url.port ?? (url.scheme == "https" ? 443 : 80) }
        return (one.scheme, one.host, port(one), one.path) == (other.scheme, other.host, port(other), other.path)
    }

    private func index(of url: URL) -> Int? { entries.firstIndex { Self.isSame($0.url, url) } }
}
