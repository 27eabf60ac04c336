import HTTPServer
import ILSAccess
import ILSGate

/// A page that is only `sign-in.js`. That stores a new token, or asks for the real page with the stored one.
enum SignInPage {
    static var unknown: HTTPResponse {
        var response = page(token: nil, next: nil)
        response.status = 401
        return response
    }

    /// Hands a browser its secret. Without `next`, the page that it had asked for follows.
    static func page(
        giving secret: String, as kind: DeviceService.Credential, of browsers: BrowserCredentials, next: String?
    )
        -> HTTPResponse
    {
        var response = page(token: kind == .token ? secret : "", next: next)
        if kind == .cookie { response.headers["Set-Cookie"] = browsers.cookie(holding: secret) }
        return response
    }

    /// Nothing may follow the script, which writes the rest of the document.
    private static func page(token: String?, next: String?) -> HTTPResponse {
        .html(
            HTML {
                HTML(constant: #"<!doctype html><meta name="color-scheme" content="dark light">"#)
                Tag.script(
                    .attribute("src", Assets.address(of: "sign-in.js")), .data("token", token), .data("next", next))
            })
    }
}
