import Foundation

package struct HTTPRequest: Sendable {
    package var method: String
    /// The path as it was sent, still percent-encoded.
    package var path: String
    package var query: [String: String]
    /// The query as it was sent, without the question mark.
    var rawQuery = ""
    /// By lower-case name.
    package var headers: [String: String]
    package var body: [UInt8] = []
    /// The values of the route's `:name` segments.
    package var parameters: [String: String] = [:]
    package var peerAddress = ""
    /// The address of this machine at which the connection arrived.
    package var localAddress = ""
    package var isTLS = false

    package init(method: String, path: String, query: [String: String] = [:], headers: [String: String] = [:]) {
        self.method = method
        self.path = path
        self.query = query
        self.headers = headers
    }

    /// The path with its query, as it was sent.
    package var target: String { rawQuery.isEmpty ? path : "\(path)?\(rawQuery)" }

    /// Each as `NAME=VALUE`.
    package var cookies: [String] {
        (headers["cookie"] ?? "").split(separator: ";").map { String($0.drop { $0 == " " }) }
    }

    package func cookie(_ name: String) -> String? {
        cookies.first { $0.hasPrefix(name + "=") }.map { String($0.dropFirst(name.count + 1)) }
    }

    /// The body as the fields of an HTML form.
    package var form: [String: String] {
        let pairs = body.split(separator: UInt8(ascii: "&")).map { field in
            let parts = field.split(separator: UInt8(ascii: "="), maxSplits: 1, omittingEmptySubsequences: false)
            return (PercentEncoding.decodeField(parts[0]), PercentEncoding.decodeField(parts.dropFirst().joined()))
        }
        return Dictionary(pairs) { _, last in last }
    }

    package var asksForWebSocket: Bool { headers["upgrade"]?.lowercased() == "websocket" }

    /// The subprotocols that a WebSocket handshake offers.
    package var webSocketProtocols: [String] {
        (headers["sec-websocket-protocol"] ?? "").split { $0 == "," || $0 == " " }.map(String.init)
    }

    var acceptsGzip: Bool {
        (headers["accept-encoding"] ?? "").lowercased().filter { $0 != " " }.split(separator: ",").contains { entry in
            entry == "gzip" || (entry.hasPrefix("gzip;q=") && Double(entry.dropFirst(7)) != 0)
        }
    }
}
