import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared
import ILSTerminal

/// The two ways to open a session in a terminal.
struct SessionTerminalPage {
    let overviews: OverviewSource
    let sessions: SessionService
    let terminals: TerminalServices

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.text("session") ?? "")
        let open = try await terminals.all().first { $0.sessionId == session.id && $0.ending == nil }
        return try await Shell(title: Phrase.openInTerminal, place: .terminal, overviews: overviews).page {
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
