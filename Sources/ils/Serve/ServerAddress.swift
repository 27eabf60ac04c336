import ILSAccess
import ILSPresentation
import ILSShared
import QRCode

/// Tells a person where the server can be reached.
struct ServerAddress: Sendable {
    let book: AddressBook

    var localURL: String { book.listener?.localURL ?? "" }

    /// The listener's own URL, which does not depend on a tunnel or a proxy.
    var url: String { book.all.first { $0.kind == .lan }?.url ?? localURL }

    var notes: [String] {
        let (all, url) = (book.all, url)
        let others = all.filter { $0.url != url }.map { "  also at \($0.described)" }
        guard book.listener?.isLoopback == false else { return others }
        return others + (all.isEmpty ? ["This machine has no network address now, so no phone can reach it."] : [])
    }

    /// The QR code is for the first address that the chosen way gives, or else for the best.
    func invitation(code: String, by reach: Reach? = nil) -> String {
        let all = book.all
        let limit = "It works once, for \(Int(PairingCodes.lifetime / 60)) minutes."
        guard let first = all.first(where: { $0.reach == reach && reach != nil }) ?? all.first else {
            let hint = book.listener?.isLoopback == true ? "\nTo connect a phone, run `ils setup`." : ""
            return "Open this link in a browser on this machine. \(limit)\n\n  \(localURL)/pair#\(code)\n\(hint)"
        }
        let others = all.filter { $0 != first }.map { "  \($0.pairingLink(code: code))  (\($0.label))\n" }.joined()
        let lead =
            guide(for: first).map { $0 + "\n2. Then scan this to pair." }
            ?? "Scan this with your phone's camera, or open the link."
        return "\(lead) \(limit)\n\n" + Self.scannable(first.pairingLink(code: code))
            + (others.isEmpty ? "" : "\nOr, with the same code:\n\(others)")
    }

    private func guide(for address: ReachableAddress) -> String? {
        guard let url = book.guideURL(for: address), let fingerprint = book.state.anchor?.fingerprint else {
            return nil
        }
        // A name can resolve on this machine and not on the phone.
        let other = book.all.compactMap(book.guideURL).first { $0 != url }.map {
            "  or, if that name is not found, \($0)\n"
        }
        return """
            1. For a browser, scan this first to install ILS's certificate. The iPhone app skips this step.

            \(Self.scannable(url))\(book.state.localName == nil ? "" : other ?? "")
              Install it only if the device shows this SHA-256 fingerprint:
              \(fingerprint.prefix(47))
              \(fingerprint.suffix(47))

            """
    }

    private static func scannable(_ link: String) -> String {
        (QRCode(link)?.terminalLines ?? []).map { "  \($0)\n" }.joined() + "\n  \(link)\n"
    }
}

extension ReachableAddress {
    fileprivate var described: String { kind == .lan ? url : "\(url)  (\(label))" }

    fileprivate var reach: Reach? {
        [Kind.tailscale: Reach.tailscale, .lan: .network, .quickTunnel: .tunnel, .namedTunnel: .tunnel][kind]
    }
}
