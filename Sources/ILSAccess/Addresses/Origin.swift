import Foundation

/// A web address without a path, normalized as browsers do it.
package struct Origin: Equatable, Sendable {
    package let scheme: String
    /// The host, with the port unless it is the scheme's default.
    let authority: String
    /// Without the port, an IPv6 address's brackets, or a final dot.
    package let host: String

    package let port: Int

    package var url: String { "\(scheme)://\(authority)" }

    /// Compiled once, since every request from a browser is matched against it.
    private nonisolated(unsafe) static let pattern =
        /(?:(https?):\/\/)?([a-z0-9_][a-z0-9._-]{0,252}|\[[0-9a-f:.]{2,45}\])(?::([0-9]{1,5}))?\/?/

    /// Without a scheme it is https. Nil if there is anything more than a host and a port.
    package init?(_ typed: String) {
        let text = typed.trimmingCharacters(in: .whitespacesAndNewlines).lowercased()
        guard text.utf8.count < 300, let (_, scheme, host, digits) = text.wholeMatch(of: Self.pattern)?.output else {
            return nil
        }
        let ownPort = scheme == "http" ? 80 : 443
        let port = digits.flatMap { Int($0) } ?? ownPort
        guard (1...65535).contains(port) else { return nil }
        self.port = port
        self.scheme = String(scheme ?? "https")
        self.host = host.trimmingCharacters(in: CharacterSet(charactersIn: "[]."))
        authority = port == ownPort ? String(host) : "\(host):\(port)"
    }

    /// The same scheme and host.
    package func url(onPort other: Int) -> String { "\(scheme)://\(host.contains(":") ? "[\(host)]" : host):\(other)" }

    /// Whether a `Host` header names it.
    func isNamed(by header: String?) -> Bool { header.flatMap { Origin("\(scheme)://\($0)") } == self }
}
