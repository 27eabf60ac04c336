import Foundation
import HTTPServer
import HostSystem
import ILSAccess

/// Turns a browser's request into what the dev server would get from a browser on its own machine, and back.
struct Translation: Sendable {
    /// The dev server's port, the preview's origin, and that of the ILS page that may frame it.
    let port: Int
    let origin: String
    let parent: String

    init(port: Int, origin: String, parent: String) { (self.port, self.origin, self.parent) = (port, origin, parent) }

    /// The sizes of the cookies that the dev server has set, by name.
    private let cookieSizes = Locked<[Substring: Int]>([:])

    /// Together with ILS's own, a host's cookies must fit into a request that ILS can read.
    private static let cookieLimit = 12_000
    private static let connectionHeaders: Set = [
        "connection", "keep-alive", "proxy-connection", "transfer-encoding", "te", "trailer", "content-length",
    ]
    private static let proxyHeaders = ["forwarded", "x-forwarded-", "x-real-ip", "tailscale-", "proxy-"]
    /// These would act on the whole host, which the preview shares with ILS, or keep it out of ILS's frame.
    private static let hostHeaders: Set = [
        "clear-site-data", "strict-transport-security", "alt-svc", "x-frame-options",
    ]

    /// How the dev server may name itself, after the scheme.
    var ownNames: [String] { ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].map { "//\($0):\(port)" } }

    func head(of request: HTTPRequest) -> [UInt8] {
        var headers = request.headers.filter { name, value in
            !Self.connectionHeaders.contains(name) && !Self.proxyHeaders.contains(where: name.hasPrefix)
                && name != "expect" && (name == "cookie" || !DeviceService.Credential.appears(in: value))
        }
        headers["host"] = "localhost:\(port)"
        for name in ["origin", "referer"] {
            guard let value = headers[name] else { continue }
            let rest = Self.rest(of: value, after: origin)
            headers[name] = rest.map { "http://localhost:\(port)\($0)" } ?? (name == "origin" ? value : nil)
        }
        let cookies = request.cookies.filter { !Self.isOurs(cookie: $0) }
        headers["cookie"] = cookies.isEmpty ? nil : cookies.joined(separator: "; ")
        headers["connection"] = request.asksForWebSocket ? "Upgrade" : "close"
        if !request.asksForWebSocket { headers["upgrade"] = nil }
        if !request.body.isEmpty || !["GET", "HEAD"].contains(request.method) {
            headers["content-length"] = "\(request.body.count)"
        }
        if request.wantsDocument {
            // A page gets the bridge, so it must come whole and readable.
            headers["accept-encoding"] = "identity"
            for name in ["if-none-match", "if-modified-since"] { headers[name] = nil }
        }
        // Some servers look for a header in its usual capitals.
        let fields = headers.map {
            "\($0.key.split(separator: "-").map(Self.capitalized).joined(separator: "-")): \($0.value)"
        }
        let lines = ["\(request.method) \(request.target) HTTP/1.1"] + fields + [""]
        return lines.flatMap { $0.utf8.filter { $0 != 0x0D && $0 != 0x0A } + [0x0D, 0x0A] }
    }

    func headers(of head: Upstream.Head, answering request: HTTPRequest) -> [(String, String)] {
        let passed: [(String, String)] = head.headers.compactMap { name, value in
            switch name {
            case "location": return (name, outer(value))
            case "access-control-allow-origin": return (name, outer(value))
            case "content-security-policy":
                let rules = value.split(separator: ";").filter { !$0.lowercased().contains("frame-ancestors") }
                return (name, rules.joined(separator: ";"))
            case "set-cookie":
                let parts = value.split(separator: ";").map { $0.trimmingCharacters(in: .whitespaces) }
                let pair = parts.first ?? ""
                guard !Self.isOurs(cookie: pair), hasRoom(for: pair, beside: request.cookies) else { return nil }
                return (name, parts.filter { !$0.lowercased().hasPrefix("domain=") }.joined(separator: "; "))
            default:
                return Self.connectionHeaders.contains(name) || Self.hostHeaders.contains(name) ? nil : (name, value)
            }
        }
        return passed + [("content-security-policy", "frame-ancestors 'self' \(parent)")]
    }

    private func hasRoom(for cookie: String, beside sent: [String]) -> Bool {
        let name = { (pair: String) in pair.prefix { $0 != "=" } }
        return cookieSizes.withLock { sizes in
            let all = sizes.merging(sent.map { (name($0), $0.utf8.count) }, uniquingKeysWith: max)
            let growth = cookie.utf8.count - (all[name(cookie)] ?? 0)
            guard growth <= 0 || all.values.reduce(growth, +) <= Self.cookieLimit else { return false }
            sizes[name(cookie)] = cookie.hasSuffix("=") ? nil : cookie.utf8.count
            return true
        }
    }

    /// An address of the dev server, as the browser must ask for it. Any other stays as it is.
    private func outer(_ address: String) -> String {
        let local = address.trimmingPrefix("http:")
        return ownNames.lazy.compactMap { Self.rest(of: String(local), after: $0) }.first.map { origin + $0 } ?? address
    }

    private static func rest(of address: String, after origin: String) -> Substring? {
        guard address.hasPrefix(origin) else { return nil }
        let rest = address.dropFirst(origin.count)
        return rest.first.map("/?#".contains) == false ? nil : rest
    }

    private static func capitalized(_ word: Substring) -> String {
        word == "websocket" ? "WebSocket" : word.prefix(1).uppercased() + word.dropFirst()
    }

    private static func isOurs(cookie: String) -> Bool {
        ["ils_", "__host-ils_"].contains(where: cookie.drop { $0 == "=" }.lowercased().hasPrefix)
    }
}

extension HTTPRequest {
    /// Whether a browser will show the answer as a page. Over plain HTTP it does not name the destination.
    var wantsDocument: Bool {
        headers["sec-fetch-dest"].map(["document", "iframe"].contains)
            ?? (headers["accept"]?.hasPrefix("text/html") == true)
    }
}
