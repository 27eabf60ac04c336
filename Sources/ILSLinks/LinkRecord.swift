import Foundation
import HostSystem
import ILSAccess
import ILSCore
import ILSShared

/// What is stored of a link. Its JSON is part of the format of `state.db`.
struct LinkRecord: Codable, Sendable {
    let id: String
    var name: String
    let token: String
    /// The address of the pairing link comes first.
    var addresses: [ReachableAddress]
    var lastSeenAt: Date
    /// The number of the last alert that was passed on.
    var lastAlert: Int?

    /// Keeps only encrypted addresses. A pinned one must have the key that is known already, if one is.
    mutating func learn(_ listed: [ReachableAddress]) {
        var paired = addresses[0]
        let pin = addresses.lazy.compactMap(\.pin).first
        if let proof = listed.first(where: { Origin($0.url) == Origin(paired.url) }) {
            (paired.kind, paired.challenge, paired.answer) = (proof.kind, proof.challenge, proof.answer)
        }
        let others = listed.filter { offer in
            guard let origin = Origin(offer.url), origin.url == offer.url, offer.isUsable,
                !Network.isLoopback(origin.host)
            else { return false }
            return origin != Origin(paired.url) && !offer.answer.isEmpty
                && (offer.pin == nil || offer.pin == pin ?? offer.pin)
        }
        addresses = [paired] + others.prefix(7)
    }
}

extension ReachableAddress {
    /// Whether nobody on the way can read a request, and it is safe to give to `curl`.
    var isUsable: Bool {
        guard let parts = HTTPPost.parts(of: url), let host = parts.host?.lowercased(),
            pin?.wholeMatch(of: /[A-Za-z0-9_-]{43}/) != nil || pin == nil
        else { return false }
        let isOnTailscale =
            host.hasSuffix(".ts.net")
            || host.wholeMatch(of: /100\.(\d+)\.\d+\.\d+/).map { (64...127).contains(Int($0.1) ?? 0) } == true
        return parts.scheme == "https" || (pin == nil && (isOnTailscale || Network.isLoopback(host)))
    }

    /// Throws unless the server that gave this address answers there. It sends no token.
    func prove(core: CoreServices, within seconds: Int = 6) async throws {
        var request = PeerRequest(answer.isEmpty ? Routes.linkOffer.route : Routes.proveIdentity.route)
        (request.body, request.seconds) = (Array(try WireFormat.encoder.encode(IdentityChallenge(for: self))), seconds)
        do {
            let reply = try await request.send(to: self, token: nil, core: core)
            if try answer.isEmpty || (PeerJSON.decode(reply) as Envelope<IdentityProof>).data.answer == answer {
                return
            }
        } catch let error as APIError where error.code == .unavailable {
            throw PeerFailure.unreachable(error.reason)
        } catch is APIError {}
        throw PeerFailure.unreachable("Another server answers at \(url).")
    }
}
