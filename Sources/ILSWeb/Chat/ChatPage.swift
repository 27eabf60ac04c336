import HTTPServer
import ILSChat
import ILSGate
import ILSPresentation
import ILSShared

/// A session's timeline with the box to write in.
struct ChatPage {
    let overviews: OverviewSource
    let sessions: SessionGateway

    /// How many messages a page starts with, and how many more each step back brings.
    static let step = 100

    func show(_ call: Call) async throws -> HTTPResponse {
        let session = try await sessions.session(call.id, evenIfDeleted: true)
        guard session.deletedAt == nil else { return .redirect(to: "/sessions?deleted=\(session.id)") }
        var (stretch, regions) = (LiveView.Chat(sessionID: session.id, offset: 0), TimelineFeed.regionsWhileAsleep)
        do {
            stretch = try await self.stretch(of: session, askedFor: call)
            var feed = try await TimelineFeed(of: stretch, in: session, zone: call.timeZone, sessions: sessions)
            regions = await feed.regions()
        } catch let error as APIError where error.retryAfter != nil && session.isOnLinkedMachine {
            // Messages can be written meanwhile, and the live connection fills the page in later.
        }
        let view = LiveView(chat: stretch, zone: call.timeZone.identifier)
        let (shell, frame) = (
            try await Shell(title: session.title, view: view, overviews: overviews), ChatFrame(session: session)
        )
        return shell.page(
            heading: frame.heading.html, actions: frame.actions
        ) {
            Tag.section(
                .class("scroller"), .id("conversation"), .aria("label", "Conversation"), .data("found", call.text("at"))
            ) {
                Tag.div(.class("column")) {
                    if stretch.offset > 0 {
                        Tag.a(.class("button earlier"), .href("?from=\(max(0, stretch.offset - Self.step))")) {
                            Phrase.showEarlier
                        }
                    }
                    regions.timeline.html
                    ComposerHTML.outbox
                    if stretch.limit != nil {
                        Tag.a(.class("button later"), .href("?from=\(stretch.offset + Self.step)")) { Phrase.showLater }
                    }
                }
            }
            ComposerHTML.footer(
                of: frame, controls: regions.controls, tasks: regions.tasks, scheduled: shell.overview.aboveComposer)
            frame.infoDialog
            ContextSheets.sideQuestionDialog
            Tag.dialog(.id("sheet"), .aria("labelledby", "sheet-title"))
            frame.namingDialogs
            if call.text("handed") != nil, session.resumeCommand != nil { frame.releasedDialog }
        }
    }

    /// The messages to show: up to the latest if that is near enough, and otherwise an earlier range.
    private func stretch(of session: Session, askedFor call: Call) async throws -> LiveView.Chat {
        let found = try await sessions.messages(
            in: session.id, .around(messageID: call.text("at") ?? "", limit: 1))
        let wanted = try call.number("from", in: 0...1_000_000_000) ?? (found.offset ?? 0) - Self.step / 2
        let offset = max(0, min(wanted, found.total - Self.step))
        return LiveView.Chat(
            sessionID: session.id, offset: offset, limit: found.total - offset > 2 * Self.step ? 2 * Self.step : nil)
    }

    static func welcome(in folder: String) -> HTML {
        Tag.div(.class("empty")) {
            Tag.h2 { Phrase.welcome }
            Tag.p { Tag.code { folder } }
            Tag.small {
                Component.sentence("Type `/` for commands and skills, `@` for a file, or `!` to run a command.")
            }
        }
    }
}
