import HTTPServer
import ILSAccess
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// The user's app in a frame, with the way back to Claude. `preview.js` opens the preview itself.
struct PreviewPage {
    let sessions: SessionService

    static func link(_ label: String, to port: Int, in sessionID: String) -> HTML {
        Tag.a(.class("button primary"), .href(address("/preview", ["session": sessionID, "port": "\(port)"]))) { label }
    }

    func show(_ call: Call) async throws -> HTTPResponse {
        guard let port = call.text("port").flatMap({ Int($0) }), (1...65535).contains(port) else {
            throw APIError(.validation, TaskPhrase.badPort)
        }
        let session = if let id = call.text("session") { try await sessions.session(id) } else { Session?.none }
        let canReport = session?.isReadOnly == false
        let holdsCookie = BrowserCredentials.kind(for: call.request) == .cookie
        var response = HTTPResponse.document(title: "localhost:\(port)") {
            Tag.main(
                .id("preview"), .data("port", "\(port)"), .data("path", call.text("path")),
                .data("session", session?.id), .data("needs-spare", holdsCookie ? "" : nil)
            ) {
                Tag.header(.class("bar")) {
                    Component.iconLink(
                        .chevronLeft, session == nil ? "Home" : "Back to the chat", to: session?.page ?? "/")
                    Tag.div(.class("heading")) { Tag.h1(.id("preview-address")) { "localhost:\(port)" } }
                    Tag.button(.class("icon-button"), .id("preview-reload"), .aria("label", "Reload")) {
                        Icon.reload.html
                    }
                }
                Tag.div(.id("preview-problem"), .class("banner error"), .role("alert"), .flag("hidden"))
                Tag.button(.class("button primary"), .id("preview-open"), .flag("hidden")) { "Open localhost:\(port)" }
                // It may not navigate this page, so it cannot put anything in ILS's place.
                Tag.iframe(
                    .attribute("title", "Your app"),
                    .attribute(
                        "sandbox",
                        "allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads"))
                if canReport { reporting }
                Tag.div(.id("toast"), .role("alert"))
            }
        }
        response.headers["Content-Security-Policy"] = Self.policy(for: call.request)
        return response
    }

    /// Lets the page frame, and try, the other ports of its host.
    static func policy(for request: HTTPRequest) -> String {
        // A policy cannot name an IPv6 address.
        let host = request.hostName.contains(":") ? "*" : request.hostName
        let ports = "http://\(host):* https://\(host):*"
        return Application.contentPolicy.replacing("connect-src", with: "frame-src \(ports); connect-src \(ports)")
    }

    @HTMLBuilder private var reporting: HTML {
        Tag.footer {
            Tag.button(
                .class("button"), .id("preview-pick"), .aria("pressed", "false"), .data("hint", TaskPhrase.picking)
            ) {
                TaskPhrase.pick
            }
            Tag.button(.class("button primary"), .id("preview-report")) {
                TaskPhrase.report
                Tag.span(.class("badge error"), .id("preview-errors"), .flag("hidden"))
            }
        }
        Component.dialog(id: "report", title: TaskPhrase.report) {
            Component.field("What is wrong?") { Tag.textarea(.id("report-words"), .attribute("rows", "2")) {} }
            Component.field("From the page", hint: TaskPhrase.reportHint) {
                Tag.textarea(.id("report-facts"), .attribute("rows", "12"), .verbatim) {}
            }
            Tag.div(.class("choices")) {
                Component.closeButton("Cancel")
                Tag.button(.class("button primary"), .id("report-send")) { "Send" }
            }
        }
    }
}
