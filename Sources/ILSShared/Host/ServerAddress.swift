import Foundation

/// A server's address as someone typed, pasted or scanned it.
package struct ServerAddress {
    package static let advice = "This is not an address. It looks like 192.168.1.20:9090 or https://name.example."

    package let url: URL
    /// The pairing code, if the text was a whole pairing link.
    package let code: String?
    /// The key that the link asks to pin. It means nothing without TLS.
    package let pin: String?

    /// Without a scheme it means what Listen on Tailscale serves: plain HTTP, on port 9090 unless another is given.
    package init?(_ typed: String) {
        let text = typed.trimmingCharacters(in: .whitespacesAndNewlines)
        let hasScheme = text.contains("://")
        guard !text.contains(where: \.isWhitespace),
            var parts = URLComponents(string: hasScheme ? text : "http://\(text)"),
            let scheme = parts.scheme?.lowercased(), ["http", "https"].contains(scheme),
            // A name before an @ could pose as the host.
            parts.host?.isEmpty == false, parts.user == nil, (1...65535).contains(parts.port ?? 1)
        else { return nil }
        code = parts.fragment
        pin = scheme == "https" ? parts.queryItems?.first { $0.name == "pin" }?.value : nil
        (parts.scheme, parts.query, parts.fragment) = (scheme, nil, nil)
        parts.encodedHost = parts.encodedHost?.lowercased()
        parts.port = parts.port ?? (hasScheme ? nil : 9090)
        let folders = parts.path.split(separator: "/")
        parts.path = (folders.last == "pair" ? Array(folders.dropLast()) : folders).map { "/\($0)" }.joined()
        guard let url = parts.url else { return nil }
        self.url = url
    }
}
