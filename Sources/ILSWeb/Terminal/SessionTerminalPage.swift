import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// The two ways to open a session in a terminal.
struct SessionTerminalPage {
    let services: Services

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await services.sessions.session(call.text("session") ?? "")
        let open = try await services.terminals.all().first { $0.sessionId == session.id && $0.ending == nil }
        return try await Shell(title: "Open in terminal", place: .terminal, services: services).page {
            Component.facts([("Session", session.title), ("Folder", session.projectPath)])
            if let open {
                Tag.a(.class("button primary"), .href(open.page)) { "Go to its terminal" }
            } else if session.isLive == true {
                Component.banner(
                    "Another terminal has this session open. Take it over to resume it here.", tone: .neutral)
            } else if session.resumeCommand != nil {
                Component.newTerminalButton(
                    "Resume in Claude Code", ["sessionId": session.id], style: "primary wide",
                    confirmation: session.resumeInTerminalWarning)
                Tag.p(.class("hint")) {
                    "The conversation goes on in Claude Code’s own interface. The chat follows along until you exit it."
                }
            }
            Component.newTerminalButton("Open a shell in its folder", ["path": session.projectPath], style: "wide")
            Tag.a(.class("button"), .href(session.page)) { "Back to the chat" }
        }
    }
}
