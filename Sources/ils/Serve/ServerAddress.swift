import ILSAccess
import ILSPresentation
import ILSShared
import QRCode

/// Where the server can be reached, and how to tell a person.
struct ServerAddress: Sendable {
    static let plainHTTPWarning = """
        Warning: this is plain HTTP. Anyone who can read that network's traffic can see your chats
        and run commands as you. Use it only on a network that you trust, or use TLS.
        """

    let listener: Listener
    let book: AddressBook

    /// The listener's own URL, which does not depend on a tunnel or a proxy.
    var url: String { book.all.first { $0.kind == .lan }?.url ?? listener.localURL }

    var warnings: [String] {
        let (all, url) = (book.all, url)
        let others = all.filter { $0.url != url }.map { "  also at \($0.described)" }
        guard !listener.isLoopback else { return others }
        let isolated = all.isEmpty ? ["This machine has no network address now, so no phone can reach it."] : []
        // Tailscale encrypts by itself.
        let isEncrypted = listener.isTLS || (!listener.isWildcard && !all.contains { $0.kind == .lan })
        return others + isolated + (isEncrypted ? [] : ["", Self.plainHTTPWarning])
    }

    /// The code is in the URL's fragment, which browsers do not send, so it reaches no log.
    func invitation(code: String) -> String {
        let all = book.all
        let link = "\(all.first?.url ?? listener.localURL)/pair#\(code)"
        let limit = "It works once, for \(Int(PairingCodes.lifetime / 60)) minutes."
        guard !all.isEmpty, let qrCode = QRCode(link) else {
            let hint = listener.isLoopback ? "\nTo connect a phone, start the server with --lan or --tunnel." : ""
            return "Open this link in a browser on this machine. \(limit)\n\n  \(link)\n\(hint)"
        }
        let others = all.dropFirst().map { "  \($0.url)/pair#\(code)  (\($0.label))\n" }.joined()
        return "Scan this with your phone's camera, or open the link. \(limit)\n\n"
            + qrCode.terminalLines.map { "  \($0)\n" }.joined() + "\n  \(link)\n"
            + (others.isEmpty ? "" : "\nOr, with the same code:\n\(others)")
    }
}

extension ReachableAddress {
    fileprivate var described: String { kind == .lan ? url : "\(url)  (\(label))" }
}
