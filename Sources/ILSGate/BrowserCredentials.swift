import HTTPServer
import HostSystem
import ILSAccess

/// How a browser proves that it is paired.
///
/// A browser sends its cookies to every port of a host, so a dev server beside ILS would get them. Where that can
/// happen, the browser holds a token in its origin's own storage, and ILS sets no cookie. Elsewhere it holds a
/// `__Host-` cookie, which plain HTTP servers never get, and which Safari does not erase after a week without a visit.
package struct BrowserCredentials: Sendable {
    /// The subprotocol that a page offers beside its token, since a WebSocket takes no headers.
    static let webSocketProtocol = "ils"

    private let devices: DeviceService
    /// Two servers on one host need different names.
    private let name: String

    init(devices: DeviceService, installationID: String) { (self.devices, name) = (devices, "ils_\(installationID)") }

    /// Browsers count plain HTTP on loopback as secure, and `tailscale serve` gives every port a trusted certificate.
    package static func kind(for request: HTTPRequest) -> DeviceService.Credential {
        let isSecure =
            request.isTLS || request.headers["x-forwarded-proto"] == "https"
            || request.headers["origin"]?.hasPrefix("https:") == true
        let host = request.hostName
        return isSecure && !Network.isLoopback(host) && !host.hasSuffix(".ts.net") ? .cookie : .token
    }

    /// The `Set-Cookie` value that keeps a browser paired, for the 400 days that browsers allow. It is Lax, so that a
    /// link from another app opens paired. No GET changes anything.
    package func cookie(holding secret: String) -> String {
        "__Host-\(name)=\(secret); Path=/; Max-Age=\(400 * 86400); Secure; HttpOnly; SameSite=Lax"
    }

    /// Earlier releases stored the token itself in a cookie. This trades it for a new secret, once, so that whoever has
    /// seen that cookie is left with nothing.
    package func migrateCookie(of request: HTTPRequest) async throws -> String? {
        guard let token = request.cookie(name) else { return nil }
        return try await devices.replace(token: token, with: Self.kind(for: request))
    }

    func cookie(in request: HTTPRequest) -> String? { request.cookie("__Host-\(name)") }

    /// The token, from where `credentials.js` puts it when it cannot set a header.
    static func token(in request: HTTPRequest) -> String? {
        let isForm = request.headers["content-type"]?.hasPrefix("application/x-www-form-urlencoded") == true
        let candidates =
            request.method == "POST"
            ? [isForm ? request.form["ilsToken"] : nil]
            : [request.headers["service-worker-navigation-preload"]] + request.webSocketProtocols
        return candidates.compactMap(\.self).first { $0.hasPrefix(DeviceService.Credential.token.rawValue) }
    }
}
