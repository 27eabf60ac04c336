import HTTPServer
import ILSAccess
import ILSGate
import ILSShared

/// A previewed page shares ILS's host, so it can push ILS's cookie out of the browser's store, or set more cookies than
/// a request may carry. `credentials.js` recovers from both with these routes.
struct CookieRecovery: Sendable {
    let devices: DeviceService
    let browsers: BrowserCredentials

    func addRoutes(to router: inout Router<Handler>) {
        let spare = Handler { call in
            HTTPResponse(contentType: "text/plain", bytes: try await devices.makeSpare(for: call.pairedDevice()).utf8)
        }
        router.add("POST", "/cookies/spare", spare)
        let renew = Handler(isPublic: true) { call in
            try Gate.checkOrigin(of: call.request)
            guard let secret = try await devices.renewCookie(spare: String(decoding: call.request.body, as: UTF8.self))
            else { throw APIError(.unauthorized, "This device is not paired.") }
            return HTTPResponse(headers: ["Set-Cookie": browsers.cookie(holding: secret)])
        }
        router.add("POST", "/cookies/renew", renew)
        let clear = Handler(isPublic: true) { call in
            try Gate.checkOrigin(of: call.request)
            return HTTPResponse(headers: ["Clear-Site-Data": #""cookies""#])
        }
        router.add("POST", "/cookies/clear", clear)
    }
}
