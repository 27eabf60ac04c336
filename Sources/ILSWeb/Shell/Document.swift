import HTTPServer
import ILSShared

extension HTTPResponse {
    static func html(_ html: HTML) -> HTTPResponse {
        HTTPResponse(contentType: "text/html; charset=utf-8", bytes: html.source.utf8)
    }

    func withStatus(of problem: APIError) -> HTTPResponse {
        var response = self
        response.status = problem.code.httpStatus
        return response
    }

    /// A whole page around a body. One with `assetsAt` loads nothing from elsewhere, and is no part of the installed
    /// app.
    static func document(
        title: String, script: String = "app.js", assetsAt folder: String? = nil, @HTMLBuilder body: () -> HTML
    ) -> HTTPResponse {
        let address = { (name: String) in folder.map { "\($0)/\(name)" } ?? Assets.address(of: name) }
        let viewport = "width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content"
        return .html(
            HTML {
                HTML(constant: "<!doctype html>")
                Tag.html(.attribute("lang", "en")) {
                    Tag.head {
                        Tag.meta(.attribute("charset", "utf-8"))
                        Tag.meta(.name("viewport"), .attribute("content", viewport))
                        for (theme, colour) in [("light", "#ffffff"), ("dark", "#000000")] {
                            Tag.meta(
                                .name("theme-color"), .attribute("content", colour),
                                .attribute("media", "(prefers-color-scheme: \(theme))"))
                        }
                        Tag.title { "\(title) · ILS" }
                        Tag.link(.attribute("rel", "icon"), .href(address("icon.svg")))
                        if folder == nil {
                            Tag.link(.attribute("rel", "apple-touch-icon"), .href(Assets.address(of: "icon.png")))
                            Tag.link(.attribute("rel", "manifest"), .href(Assets.address(of: "manifest.json")))
                        }
                        Tag.link(.attribute("rel", "stylesheet"), .href(address("app.css")))
                        // Blocks rendering until the scripts have started, since an earlier tap would be lost.
                        Tag.script(
                            .type("module"), .attribute("src", address(script)),
                            .attribute("blocking", "render"))
                    }
                    Tag.body { body() }
                }
            })
    }
}
