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

    /// A whole page around a body.
    static func document(title: String, @HTMLBuilder body: () -> HTML) -> HTTPResponse {
        let viewport = "width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content"
        return .html(
            HTML {
                HTML(constant: "<!doctype html>")
                Tag.html(.attribute("lang", "en")) {
                    Tag.head {
                        Tag.meta(.attribute("charset", "utf-8"))
                        Tag.meta(.name("viewport"), .attribute("content", viewport))
                        Tag.meta(.name("theme-color"), .attribute("content", "#000000"))
                        Tag.title { "\(title) · ILS" }
                        Tag.link(.attribute("rel", "icon"), .href(Assets.address(of: "icon.svg")))
                        Tag.link(.attribute("rel", "apple-touch-icon"), .href(Assets.address(of: "icon.png")))
                        Tag.link(.attribute("rel", "manifest"), .href(Assets.address(of: "manifest.json")))
                        Tag.link(.attribute("rel", "stylesheet"), .href(Assets.address(of: "app.css")))
                        // Blocks rendering until the scripts have started, since an earlier tap would be lost.
                        Tag.script(
                            .type("module"), .attribute("src", Assets.address(of: "app.js")),
                            .attribute("blocking", "render"))
                    }
                    Tag.body { body() }
                }
            })
    }
}
