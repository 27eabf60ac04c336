import HTTPServer
import ILSAccess
import ILSShared

/// Authenticates requests. The peer's address is never trusted, since tunnels and proxies connect from loopback.
package struct Gate: Sendable {
    private let devices: DeviceService
    /// Cookies ignore ports, so two servers on one host need different names.
    private let cookieName: String

    package init(devices: DeviceService, installationID: String) {
        self.devices = devices
        cookieName = "ils_\(installationID)"
    }

    package func admit(_ request: HTTPRequest) async throws -> Device {
        let bearer = request.headers["authorization"].flatMap { header in
            header.lowercased().hasPrefix("bearer ") ? String(header.dropFirst(7).drop { $0 == " " }) : nil
        }
        guard let token = bearer ?? request.cookie(cookieName), let device = try await devices.device(withToken: token)
        else {
            throw APIError(.unauthorized, "This device is not paired. Run `ils pair` on the server.")
        }
        // Guard against CSRF: a browser sends the cookie whichever page makes the request.
        if bearer == nil, !["GET", "HEAD"].contains(request.method) || request.asksForWebSocket {
            try Self.checkOrigin(of: request)
        }
        return device
    }

    /// Throws unless one of our own pages made the request. Other pages cannot set any of these headers.
    package static func checkOrigin(of request: HTTPRequest) throws {
        let schemes = request.isTLS ? ["https"] : ["http", "https"]
        let hosts = [request.headers["host"], request.headers["x-forwarded-host"]].compactMap { $0?.lowercased() }
        let ours = schemes.flatMap { scheme in hosts.map { "\(scheme)://\($0)" } }
        guard let origin = request.headers["origin"]?.lowercased(), ours.contains(origin) else {
            throw APIError(
                .forbidden,
                "This request's Origin is not this server. If a proxy is in between, it must pass on the Host header.")
        }
    }

    /// The `Set-Cookie` value that keeps a browser paired, for the 400 days that browsers allow.
    package func cookie(holding token: String, for request: HTTPRequest) -> String {
        let isSecure =
            request.isTLS || request.headers["x-forwarded-proto"] == "https"
            || request.headers["origin"]?.hasPrefix("https:") == true
        // Lax, so that a link from another app opens paired. No GET changes anything.
        return "\(cookieName)=\(token); Path=/; Max-Age=\(400 * 86400); HttpOnly; SameSite=Lax"
            + (isSecure ? "; Secure" : "")
    }

    func endingOnRevocation(of device: Device, _ response: HTTPResponse) -> HTTPResponse {
        var response = response
        switch response.body {
        case .bytes: break
        case .stream(let produce):
            response.body = .stream { stream in await devices.whilePaired(device) { await produce(stream) } }
        case .webSocket(let serve):
            response.body = .webSocket { socket in await devices.whilePaired(device) { await serve(socket) } }
        }
        return response
    }
}
extension AccessServices {
    package var gate: Gate { Gate(devices: devices, installationID: installationID) }
}
