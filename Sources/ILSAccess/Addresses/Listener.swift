/// Where the HTTP server was started.
package struct Listener: Sendable {
    package let host: String
    package let port: Int
    package let isTLS: Bool

    package init(host: String, port: Int, isTLS: Bool) { (self.host, self.port, self.isTLS) = (host, port, isTLS) }

    package var isWildcard: Bool { ["0.0.0.0", "::"].contains(host) }
    package var isLoopback: Bool { host.hasPrefix("127.") || ["::1", "localhost"].contains(host.lowercased()) }

    /// For a program on this machine.
    package var localURL: String { url(of: isWildcard ? "127.0.0.1" : host) }

    package func url(of host: String) -> String {
        "\(isTLS ? "https" : "http")://\(host.contains(":") ? "[\(host)]" : host):\(port)"
    }

    func covers(_ address: String) -> Bool { isWildcard || host == address }
}
