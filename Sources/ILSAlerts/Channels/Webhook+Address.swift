import Foundation
import ILSCore
import ILSPresentation
import ILSShared

extension Webhook {
    private static let mask = "/••••••"

    /// The webhook with its address masked, since anyone who knows the full address can read or forge alerts.
    var masked: Webhook {
        var copy = self
        copy.address = (HTTPPost.parts(of: address)?.origin ?? "") + Self.mask
        copy.opens = target
        return copy
    }

    var target: Target { opens ?? .app }

    /// ntfy takes JSON at its root, with the topic inside. A login or a query stays with the address.
    var ntfyParts: (root: String, topic: String)? {
        guard var parts = HTTPPost.parts(of: address),
            let match = parts.path.wholeMatch(of: /(.*\/)([-_A-Za-z0-9]{1,64})\/?/)
        else { return nil }
        parts.path = String(match.1)
        return parts.string.map { ($0, String(match.2)) }
    }

    func checked(replacing old: Webhook?) throws -> Webhook {
        var new = Webhook(
            address: address.trimmingCharacters(in: .whitespacesAndNewlines), format: format,
            includesDetails: includesDetails == true, opens: opens)
        if let old, new.address == old.masked.address { new.address = old.address }
        if opens == nil { new.opens = old.flatMap { $0.address == new.address ? $0.target : nil } ?? .browser }
        guard AlertWording.formats.contains(format) else {
            throw APIError(.validation, "The format must be ntfy or json.")
        }
        guard HTTPPost.parts(of: new.address) != nil else {
            throw APIError(.validation, "The address must be a whole one, such as \(AlertWording.webhookExample).")
        }
        guard format != .ntfy || new.ntfyParts != nil else {
            throw APIError(.validation, "An ntfy address must end with its topic: up to 64 letters, digits, - or _.")
        }
        return new
    }
}
