import HTTPServer
import ILSChat
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared

/// A subagent's steps: inside the card of the call that started it, or as a page that a search leads to.
struct SubagentPage {
    let overviews: OverviewSource
    let sessions: SessionGateway

    private static let pageSize = 200

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id)
        let range = call.text("at").map { MessageRange.around(messageID: $0, limit: Self.pageSize) }
        let steps = try await steps(of: call, in: session, range ?? .from(offset: 0, limit: Self.pageSize))
        return try await Shell(title: "Subagent", overviews: overviews).page {
            Tag.a(.class("button"), .href(session.page)) {
                Tag.span(.class("title")) { ChatWording.parentLabel(of: session) }
            }
            if steps.offset > 0 {
                Tag.a(.class("button"), .href(address("subagent", ["name": call.text("name")]))) {
                    "Show from the start"
                }
            }
            Tag.div(.data("found", call.text("at"))) { steps.html }
        }
    }

    func fragment(_ call: Call) async throws -> HTTPResponse {
        let offset = try call.number("offset", in: 0...1_000_000_000) ?? 0
        let session = try await sessions.session(call.id)
        return .html(try await steps(of: call, in: session, .from(offset: offset, limit: Self.pageSize)).html)
    }

    static func loader(of name: String, in sessionID: String, offset: Int = 0, label: String) -> HTML {
        let source = address("/sessions/\(sessionID)/subagent/steps", ["name": name, "offset": "\(offset)"])
        return Tag.button(.class("button"), .data("loads", source), .data("when-opened", offset == 0 ? "" : nil)) {
            label
        }
    }

    private func steps(of call: Call, in session: Session, _ range: MessageRange) async throws -> (
        html: HTML, offset: Int
    ) {
        let name = call.text("name") ?? ""
        let page = try await sessions.messages(in: session.id, subagent: name, range)
        var timeline = Timeline(sessionID: session.id, messages: page.items)
        timeline.subagent = name
        let offset = page.offset ?? 0
        let html = Tag.div(.class("steps")) {
            for row in timeline.rows(in: session.projectPath) {
                Tag.div(.data("key", row.id)) { row.html(in: session.id) }
            }
            if page.hasMore {
                Self.loader(of: name, in: session.id, offset: offset + Self.pageSize, label: Phrase.showLater)
            }
        }
        return (html, offset)
    }
}
