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
    /// The key of ILS's own certificate. It comes from the pairing link, or else from the first list that has one, and
    /// only pairing again changes it.
    private var pin: String?
    /// The address whose pairing link had the pin.
    private var pinnedURL: URL?
    /// Addresses that the user has removed, so that they are not added again from the server's list.
    private var removed: Set<URL> = []

    init(pairedAt url: URL?) { entries = url.map { [Entry(url: $0, isChosen: true)] } ?? [] }

    /// The key that an address must have. Other addresses have a public certificate, or none.
    func pin(for url: URL) -> String? {
        url == pinnedURL || index(of: url).flatMap { entries[$0].proof?.pin } != nil ? pin : nil
    }

    /// Call it for each pairing. It drops the earlier key.
    mutating func notePairing(at url: URL, pin: String?) {
        (self.pin, pinnedURL) = (pin, pin == nil ? nil : url)
        if index(of: url) == nil { entries.insert(Entry(url: url, isChosen: true), at: 0) }
        // The challenges stay valid only if the server still has its data, so they are learnt again.
        if let index = index(of: url) { entries[index].proof = nil }
    }

    /// For a pairing that has proved the server in another way. The next list then brings the key.
    mutating func forgetPin() { pin = nil }

    /// Whether it has a plain HTTP address that the server now offers over HTTPS.
    func hasPlainTwin(in listed: [ReachableAddress]) -> Bool {
        listed.contains { offer in offer.pin != nil && entries.contains { $0.url.absoluteString == offer.plainTwin } }
    }

    /// Fetches the server's addresses, omitting a challenge that the pairing address could never pass.
    func list(from client: ILSClient) async throws -> [ReachableAddress] {
        let listed = try await client.addresses()
        guard let paired = entries.first(where: { $0.proof == nil })?.url,
            let proof = Self.proof(of: paired, in: listed)
        else { return listed }
        return (try? await client.isSameServer(at: proof, pin: pin(for: paired))) == true
            ? listed : listed.filter { $0 != proof }
    }

    /// Replaces the addresses learnt from the server with its latest list.
    mutating func learn(_ listed: [ReachableAddress]) {
        let offered = listed.compactMap { proof in
            ServerAddress(proof.url).map { Entry(url: $0.url, proof: proof, isChosen: false) }
        }
        pin = pin ?? listed.lazy.compactMap(\.pin).first
        // The server refuses plain HTTP at an address where it has its own certificate.
        let retired = listed.filter { $0.pin != nil }.map(\.plainTwin)
        entries.removeAll { !$0.isChosen || retired.contains($0.url.absoluteString) }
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
        pin = pin ?? proof.pin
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

extension ReachableAddress {
    fileprivate var plainTwin: String { url.replacing("https:", with: "http:") }
}
