import Cryptography
import ILSCore
import ILSShared

/// Lets a client tell this server from whatever else may answer at one of its addresses later.
///
/// A paired client gets a challenge and the expected response for each address, and sends the challenge before it sends
/// its token there. Only this server can respond, and it does so only if the challenge arrived through that same
/// address. Otherwise an attacker could relay the challenge to another of the server's addresses.
package struct ServerIdentity: Sendable {
    /// How a request reached the server, according to its headers.
    package struct Arrival: Sendable {
        /// The `Host` header, and the host that a proxy reports.
        package let hosts: [String?]
        package let isProxied: Bool
        private let isEncrypted: Bool

        package init(headers: [String: String]) {
            // Cloudflare chooses the tunnel by Host, and passes on an X-Forwarded-Host that the sender made up.
            hosts = [headers["host"], headers["cf-ray"] == nil ? headers["x-forwarded-host"] : nil]
            isProxied = ["x-forwarded-for", "x-forwarded-host", "forwarded"].contains { headers[$0] != nil }
            isEncrypted = headers["x-forwarded-proto"]?.lowercased().contains("https") == true
        }

        package func isThrough(_ url: String) -> Bool {
            // A proxy may forward any Host, but a request that it received over TLS was not sent to an http address.
            guard let origin = Origin(url), !(isEncrypted && origin.scheme == "http") else { return false }
            return hosts.contains(where: origin.isNamed)
        }
    }

    let book: AddressBook
    let preferences: StoredPreferences

    /// `wanted` lists further addresses that the client wants to be able to try.
    package func addresses(including wanted: [String] = []) async throws -> [ReachableAddress] {
        var all = book.all
        for origin in wanted.compactMap(Origin.init) where !all.contains(where: { Origin($0.url) == origin }) {
            let isDirect = book.listener.map { origin.url == $0.url(of: origin.host) } == true
            all.append(
                ReachableAddress(url: origin.url, kind: .requested, pin: isDirect ? book.state.anchor?.pin : nil))
        }
        for index in all.indices {
            all[index].challenge = SecureRandom.bytes(16).hex
            all[index].answer = try await answer(to: IdentityChallenge(for: all[index]))
        }
        return all
    }

    package func prove(_ question: IdentityChallenge, arrival: Arrival) async throws -> IdentityProof {
        let isOurs = question.kind == .requested || book.all.contains { $0.url == question.url }
        let mustBeDirect = [.lan, .tailscale].contains(question.kind) && question.url != book.state.servedURL
        guard isOurs, arrival.isThrough(question.url), !(mustBeDirect && arrival.isProxied) else {
            throw APIError(.forbidden, "This request did not come through the address that it asks about.")
        }
        return IdentityProof(answer: try await answer(to: question))
    }

    private func answer(to question: IdentityChallenge) async throws -> String {
        // Only half of the hash is used, which prevents a length extension attack on a response.
        Digest.sha256(Array(try await key().utf8) + (try WireFormat.encoder.encode(question))).prefix(16).hex
    }

    private func key() async throws -> String {
        try await preferences.value(of: "identityKey") { SecureRandom.bytes(32).hex }
    }
}
