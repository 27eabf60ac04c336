import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared

/// What a browser gets in place of the page that it asked for.
struct ErrorPages: FailurePages {
    let browsers: BrowserCredentials

    func page(for error: APIError) -> HTTPResponse {
        guard error.code != .unauthorized else { return PairingPage.page() }
        let title = error.code == .notFound ? "Not found" : Phrase.failureTitle
        return .document(title: title) {
            Tag.main(.class("solo")) {
                Tag.div(.class("stack")) {
                    Tag.h1 { title }
                    Tag.p { Component.sentence(error.reason) }
                    Tag.button(.class("button primary"), .data("goes-to-previous")) { "Go back" }
                    Tag.a(.class("button"), .href("/")) { "Go to Home" }
                }
            }
        }
    }

    func pageForUnknownBrowser(_ request: HTTPRequest) async -> HTTPResponse {
        guard let secret = try? await browsers.migrateCookie(of: request) else {
            var response = SignInPage.unknown
            // The real page is written into this one, and so is under its policy.
            if request.path == "/preview" {
                response.headers["Content-Security-Policy"] = PreviewPage.policy(for: request)
            }
            return response
        }
        return SignInPage.page(giving: secret, as: BrowserCredentials.kind(for: request), of: browsers, next: nil)
    }
}
