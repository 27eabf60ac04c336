import HostSystem
import ILSServices
import QRCode

/// Where the server can be reached, and how to tell a person.
struct ServerAddress: Sendable {
    static let plainHTTPWarning = """
        Warning: this is plain HTTP. Anyone who can read that network's traffic can see your chats
        and run commands as you. Use it only on a network that you trust, or use TLS.
        """

    let host: String
    let port: Int
    let isTLS: Bool

    var url: String { url(of: reachableHosts.first ?? (isWildcard ? "127.0.0.1" : host)) }

    var warnings: [String] {
        guard !isLoopback else { return [] }
        let others = reachableHosts.dropFirst().map { "  also at \(url(of: $0))" }
        let isolated =
            reachableHosts.isEmpty ? ["This machine has no network address now, so no phone can reach it."] : []
        return others + isolated + (isTLS ? [] : ["", Self.plainHTTPWarning])
    }

    /// The code stands in the fragment, which browsers do not send, so it reaches no log.
    func invitation(code: String) -> String {
        let link = "\(url)/pair#\(code)"
        let limit = "It works once, for \(Int(PairingCodes.lifetime / 60)) minutes."
        guard !reachableHosts.isEmpty, let qrCode = QRCode(link) else {
            let hint = isLoopback ? "\nTo connect a phone, start the server with --lan." : ""
            return "Open this link in a browser on this machine. \(limit)\n\n  \(link)\n\(hint)"
        }
        return "Scan this with your phone's camera, or open the link. \(limit)\n\n"
            + qrCode.terminalLines.map { "  \($0)\n" }.joined() + "\n  \(link)\n"
    }

    private var isWildcard: Bool { ["0.0.0.0", "::"].contains(host) }
    private var isLoopback: Bool { host.hasPrefix("127.") || ["::1", "localhost"].contains(host.lowercased()) }

    /// Looked up each time, since a laptop changes networks.
    private var reachableHosts: [String] { isLoopback ? [] : isWildcard ? Network.lanAddresses() : [host] }

    private func url(of host: String) -> String {
        "\(isTLS ? "https" : "http")://\(host.contains(":") ? "[\(host)]" : host):\(port)"
    }
}
