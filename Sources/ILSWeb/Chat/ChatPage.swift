import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// A session's timeline with the box to write in.
enum ChatPage {
    static func show(_ call: Call, services: Services) async throws -> HTTPResponse {
        let session = try await services.sessions.session(call.id, evenIfDeleted: true)
        guard session.deletedAt == nil else { return .redirect(to: "/sessions?deleted=\(session.id)") }
        let wanted = try call.number("from", in: 0...1_000_000_000)
        var feed = try await TimelineFeed(sessionID: session.id, from: wanted, services: services)
        let offset = feed.offset ?? 0
        let view = LiveView(chat: LiveView.Chat(sessionID: session.id, offset: offset))
        let shell = try await Shell(title: session.title, view: view, services: services)
        let regions = feed.regions()
        return shell.page(heading: heading(of: session).html, actions: menu(for: session)) {
            Tag.section(
                .class("scroller"), .id("conversation"), .aria("label", "Conversation")
            ) {
                Tag.div(.class("column")) {
                    if offset > 0 {
                        Tag.a(.class("button earlier"), .href("?from=\(max(0, offset - 100))")) { "Show earlier" }
                    }
                    regions.timeline.html
                }
            }
            composer(for: session, controls: regions.controls)
            forkDialog(for: session)
        }
    }

    static func heading(of session: Session) -> Region {
        Region("heading") {
            Tag.h1 { session.title }
            Tag.small { session.subtitle }
        }
    }

    /// A region, because the title that it is made from comes with the first message.
    static func forkName(of session: Session) -> Region {
        Region("fork-name") {
            Component.field("Name") {
                Tag.input(
                    .name("name"), .placeholder(session.forkName), .attribute("maxlength", "\(SessionRules.nameLimit)"))
            }
        }
    }

    static func trustBanner(for session: Session) -> HTML {
        Component.banner(
            Phrase.untrusted, tone: .neutral
        ) {
            Component.postButton(
                "Trust", to: "/sessions/\(session.id)/trust",
                confirmation: Phrase.trust(session.projectPath))
        }
    }

    static func welcome(in folder: String) -> HTML {
        Tag.div(.class("empty")) {
            Tag.h2 { Phrase.welcome }
            Tag.p { Tag.code { folder } }
        }
    }

    static func controls(for state: SessionState) -> Region {
        Region("controls") {
            if state.status.isBusy || state.backgroundTasks != nil {
                Tag.button(
                    .type("button"), .class("icon-button stop"), .aria("label", ChatWording.stopLabel(for: state)),
                    .attribute("title", ChatWording.stopLabel(for: state)),
                    .data("stops", state.backgroundTasks == nil ? "turn" : "everything")
                ) { Icon.stop.html }
            }
            if let count = state.backgroundTasks {
                Tag.small(.class("background-tasks")) { ChatWording.backgroundTasks(count) }
            }
        }
    }

    private static func composer(for session: Session, controls: Region) -> HTML {
        Tag.footer(.class("column")) {
            Tag.button(.id("jump"), .class("icon-button"), .aria("label", "Jump to the end"), .flag("hidden")) {
                Icon.down.html
            }
            Tag.form(.id("composer"), .data("session", session.id)) {
                Tag.textarea(
                    .aria("label", "Message"), .placeholder("Message Claude"), .attribute("rows", "1"),
                    .attribute("dir", "auto"))
                controls.html
                Tag.button(.id("send"), .class("icon-button primary"), .aria("label", "Send"), .flag("disabled")) {
                    Icon.send.html
                }
            }
        }
    }

    private static func menu(for session: Session) -> HTML {
        Tag.details(.class("menu")) {
            Tag.summary(.class("icon-button"), .role("button"), .aria("label", "Session actions")) { Icon.more.html }
            Tag.div(.class("menu-items")) {
                Tag.a(.class("button"), .href("/sessions/\(session.id)/settings")) { "Rename and settings" }
                Tag.button(.class("button"), .data("opens", "fork")) { "Fork" }
                Component.postButton("Delete", to: "/sessions/\(session.id)/delete", style: "danger")
            }
        }
    }

    private static func forkDialog(for session: Session) -> HTML {
        Tag.dialog(.id("fork"), .aria("labelledby", "fork-title")) {
            Tag.form(.class("stack"), .post, .action("/sessions/\(session.id)/fork")) {
                Tag.h2(.id("fork-title")) { "Fork this session" }
                Tag.p {
                    Phrase.fork
                }
                forkName(of: session).html
                Tag.div(.class("choices")) {
                    Tag.button(.type("button"), .class("button"), .data("closes-dialog")) { "Cancel" }
                    Tag.button(.class("button primary")) { "Create fork" }
                }
            }
        }
    }
}
