import HTTPServer
import ILSGate
import ILSPresentation
import ILSSetup
import ILSShared

/// Logging in to an MCP server.
struct MCPLoginPage {
    let overviews: OverviewSource
    let logins: MCPLogins

    /// The page sends its form at once, since only a POST may start a process.
    func show(_ call: Call) async throws -> HTTPResponse {
        let back = MCPListPage.link(scope: call.scope ?? .user, projectID: call.projectID)
        let start = address(
            "/mcp/login", ["name": call.subject, "scope": call.text("scope"), "projectId": call.projectID])
        return try await SetupFrame("Log in to \(call.subject)", in: .mcp, back: back, overviews: overviews).page {
            Tag.form(.post, .action(start), .data("acts"), .data("at-once")) {
                Tag.button(.class("button primary")) { "Start the login" }
            }
        }
    }

    func start(_ call: Call) async throws -> Outcome {
        let login = try await logins.start(
            call.subject, scope: call.scope ?? .user, projectID: call.projectID, origin: call.request.headers["origin"])
        return .show(
            Tag.form(.class("stack"), .post, .action("/mcp/login/finish"), .data("acts")) {
                Tag.a(
                    .class("button primary"), .href(login.url), .attribute("target", "_blank"),
                    .attribute("rel", "noreferrer")
                ) {
                    LoginPhrase.openPage
                }
                Component.field(LoginPhrase.pasteLabel, hint: login.advice) {
                    Tag.input(.name("address"), .class("mono"), .verbatim, .flag("required"))
                }
                Tag.div(.data("problem-slot"))
                Tag.button(.class("button")) { LoginPhrase.finish }
            })
    }

    func finish(_ call: Call) async throws -> Outcome {
        .go(to: MCPListPage.link(to: try await logins.finish(callbackURL: call.posted("address"))))
    }

    /// Public, since the provider may open it in a browser that is not paired. The login's `state` is the proof.
    func finishOnReturn(_ call: Call) async throws -> HTTPResponse {
        let query = call.request.query.map { "\(PercentEncoding.encode($0))=\(PercentEncoding.encode($1))" }
        let server = try await logins.finish(callbackURL: "http://localhost/?" + query.joined(separator: "&"))
        return .document(title: "Logged in") {
            Tag.main(.class("solo")) {
                Tag.div(.class("stack")) {
                    Tag.h1 { "Logged in to \(server.name)" }
                    Tag.p { "You can close this page." }
                    Tag.a(.class("button"), .href(MCPListPage.link(to: server))) { "Go to MCP servers" }
                }
            }
        }
    }
}
