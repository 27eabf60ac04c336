import HTTPServer
import HostSystem
import ILSAccess
import ILSCore
import ILSShared

/// Decides which requests may come in. The peer's address never authenticates, since tunnels and proxies connect from
/// loopback.
package struct Gate: Sendable {
    package let browsers: BrowserCredentials
    package let signedURLs: SignedURLs
    private let devices: DeviceService
    private let addresses: AddressBook

    /// Make one for each server, since its signed URLs work only with it.
    package init(access: AccessServices, clock: any TimeSource) {
        (devices, addresses) = (access.devices, access.remote.addresses)
        browsers = BrowserCredentials(devices: devices, installationID: access.installationID)
        signedURLs = SignedURLs(clock: clock)
    }

    package func admit(_ request: HTTPRequest) async throws -> Device {
        guard let device = try await device(of: request) else {
            throw APIError(.unauthorized, "This device is not paired. Run `ils pair` on the server.")
        }
        return device
    }

    /// Whether the request has crossed a network that others can read.
    func isExposed(_ request: HTTPRequest) -> Bool {
        !request.isTLS && !addresses.allowsPlainHTTP(from: request.peerAddress, to: request.localAddress)
    }

    var hasCertificateGuide: Bool { addresses.state.anchor != nil }

    /// A page elsewhere can point its own name at this machine, and the browser then lets it read ILS's answers.
    func checkHost(of request: HTTPRequest) async throws {
        guard request.isFromBrowser else { return }
        let hosts = ServerIdentity.Arrival(headers: request.headers).hosts.compactMap(\.self)
        guard let foreign = hosts.first(where: { Origin($0).map { addresses.isOwn(host: $0.host) } != true }) else {
            return
        }
        if let token = request.bearerToken, try await devices.device(holding: token, as: .token) != nil { return }
        throw APIError(
            .forbidden,
            "ILS does not know itself as \(Origin(foreign)?.host ?? "this host"). If that name is yours, add it to "
                + "`allowedHosts` in config.json and restart ILS, or save it as the public address in Settings.")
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

    func endingOnRevocation(of device: Device, _ response: HTTPResponse) -> HTTPResponse {
        var response = response
        switch response.body {
        case .bytes: break
        case .upgrade(let serve):
            response.body = .upgrade { client, early in await devices.whilePaired(device) { await serve(client, early) }
            }
        case .stream(let produce):
            response.body = .stream { stream in await devices.whilePaired(device) { await produce(stream) } }
        case .webSocket(let serve):
            response.body = .webSocket { socket in await devices.whilePaired(device) { await serve(socket) } }
        }
        return response
    }

    private func device(of request: HTTPRequest) async throws -> Device? {
        if let token = request.bearerToken ?? BrowserCredentials.token(in: request) {
            return try await devices.device(holding: token, as: .token)
        }
        if let id = signedURLs.deviceID(for: request) { return try await devices.device(id: id) }
        guard let cookie = browsers.cookie(in: request),
            let device = try await devices.device(holding: cookie, as: .cookie)
        else { return nil }
        // A previewed page is on the same site, so the browser adds the cookie to its pictures and scripts too.
        if request.headers["sec-fetch-site"] == "same-site", request.headers["sec-fetch-dest"] != "document" {
            return nil
        }
        // Guard against CSRF: a browser sends the cookie whichever page makes the request.
        if !["GET", "HEAD"].contains(request.method) || request.asksForWebSocket { try Self.checkOrigin(of: request) }
        return device
    }
}

extension HTTPRequest {
    package var bearerToken: String? {
        headers["authorization"].flatMap { header in
            header.lowercased().hasPrefix("bearer ") ? String(header.dropFirst(7).drop { $0 == " " }) : nil
        }
    }

    /// The name in the `Host` header, or the one that a proxy says the browser asked for.
    package var hostName: String {
        ServerIdentity.Arrival(headers: headers).hosts.compactMap { $0.flatMap(Origin.init)?.host }.last ?? ""
    }

    /// Whether a browser wants to show the answer as a page.
    package var wantsPage: Bool { headers["accept"]?.contains("text/html") == true }

    /// A page cannot keep its browser from sending at least one of these with a request that changes anything.
    var isFromBrowser: Bool {
        headers["user-agent"]?.hasPrefix("Mozilla/") == true
            || ["origin", "sec-fetch-site", "cookie"].contains { headers[$0] != nil }
    }
}
