import ILSPresentation
import ILSShared

/// The parts of the chat page that depend on the session, and not on its messages.
struct ChatFrame {
    let session: Session

    private static let linkedActions: [SessionAction] = [
        .tasks, .rename, .pin, .unpin, .fork, .exportMarkdown, .exportJSON, .archive, .unarchive, .delete,
    ]

    var regions: [Region] { [heading, menuItems, externalSession, trust, run, options, facts, name, forkName] }

    var heading: Region {
        Region("heading") {
            Tag.h1 { session.title }
            Tag.div(.class("subtitle")) {
                Tag.small { Wording.facts(session.machineName, session.subtitle) }
                if let context = session.context {
                    Tag.button(.data("sheet", "\(session.page)/context")) { context.label }
                }
            }
        }
    }

    var actions: HTML {
        HTML {
            Tag.a(
                .class("icon-button"), .href("\(session.page)/changes"), .aria("label", "Changes"),
                .attribute("title", "Changes"), .data("shortcut", "c"), .data("reviews")
            ) {
                Icon.changes.html
            }
            Component.menu(Phrase.sessionActions) {
                Tag.button(.class("button"), .data("expands-all"), .data("shortcut", "e")) { Phrase.expandSteps }
                Tag.button(.class("button"), .data("toggles-numbers")) { "Hide line numbers" }
                menuItems.html
            }
        }
    }

    /// The model, the effort and the mode, under the composer.
    var options: Region {
        Region("options") {
            for (group, label) in [
                (Suggestion.Group.models, session.modelButtonLabel), (.efforts, session.effortLabel),
                (.modes, session.permissionMode.label),
            ] {
                Tag.button(
                    .type("button"), .class("title"), .data("suggests", group.rawValue),
                    .aria("label", "\(group.rawValue): \(label)")
                ) { label }
            }
        }
    }

    /// The result of the project's check, above the composer.
    var run: Region {
        Region("run") {
            if let (kind, run) = session.shownRun, session.isOnLinkedMachine {
                Tag.div(.class("run-bar")) { Component.badge(run.badge(as: kind)) }
            } else if let (kind, run) = session.shownRun {
                Tag.div(.class("run-bar")) {
                    Tag.a(.href("\(session.page)/ship")) {
                        Component.badge(run.badge(as: kind))
                        Tag.code(.class("title")) { run.command }
                    }
                    if run.status == .failed, !session.status.isBusy, !session.isReadOnly {
                        Component.postButton(ShipPhrase.sendFailure, to: "\(session.page)/\(kind)/send")
                    } else if run.status == .stale, !session.status.isBusy {
                        Component.postButton(ShipPhrase.runAgain, to: "\(session.page)/\(kind)/again")
                    }
                }
            }
        }
    }

    var infoDialog: HTML {
        Component.dialog(id: "info", title: "Session info") {
            facts.html
            Component.closeButton()
        }
    }

    private var facts: Region { Region("facts") { Component.facts(session.facts) } }

    private var menuItems: Region {
        Region("menu") {
            Tag.button(.class("button"), .data("opens", "info")) { "Session info" }
            Tag.a(.class("button"), .href(address("/search", ["session": session.id]))) { HomePhrase.find }
            if !session.isReadOnly { Tag.button(.class("button"), .data("opens", "aside")) { HomePhrase.sideQuestion } }
            for action in session.actions where !session.isOnLinkedMachine || Self.linkedActions.contains(action) {
                control(for: action)
            }
        }
    }

    private func control(for action: SessionAction) -> HTML {
        let link = { (target: String) in Tag.a(.class("button"), .href(target)) { action.label } }
        let post = { (path: String) in
            Component.postButton(
                action.label, to: "\(session.page)/\(path)", style: action.isDestructive ? "danger" : "",
                confirmation: action.confirmation(for: session)?.message)
        }
        return switch action {
        case .rename: Tag.button(.class("button"), .data("opens", "rename")) { action.label }
        case .ship: link("\(session.page)/ship")
        case .tasks: link("\(session.page)/tasks")
        case .files: link(address("/host/files", ["path": session.projectPath]))
        case .settings: link("\(session.page)/settings")
        case .sendLater: link(address("/schedules/new", ["session": session.id]))
        case .fork: Tag.button(.class("button"), .data("opens", "fork")) { action.label }
        case .continueInTerminal: post("release")
        case .openTerminal: link(address("/terminals/new", ["session": session.id]))
        case .showProject: link("/projects/\(session.projectId ?? "")")
        case .exportMarkdown: exportLink(action.label, .markdown)
        case .exportJSON: exportLink(action.label, .json)
        default: post(action.rawValue)
        }
    }

    /// The card for an external session. While this region has content, the style sheet hides the composer.
    var externalSession: Region {
        Region("external-session") {
            if let card = ExternalSessionCard(session) {
                Tag.div(.class("external-session")) {
                    Tag.p {
                        Icon.terminal.html
                        card.text
                    }
                    if let action = card.action { externalSessionChoices(action, confirmation: card.confirmation) }
                }
            }
        }
    }

    private func externalSessionChoices(_ action: String, confirmation: String?) -> HTML {
        Tag.div(.class("choices")) {
            if confirmation != nil { Tag.button(.class("button"), .data("opens", "fork")) { "Fork" } }
            Component.postButton(
                action, to: "\(session.page)/\(confirmation == nil ? "adopt" : "take-over")", style: "primary",
                confirmation: confirmation)
        }
    }

    /// The trust prompt. A read-only session does not need one.
    var trust: Region {
        Region("trust") {
            if session.trustQuestion != nil, session.isOnLinkedMachine, ExternalSessionCard(session) == nil {
                Component.banner(
                    "This folder is not trusted. Open ILS on \(session.machineName ?? "") to trust it.", tone: .warning)
            } else if let question = session.trustQuestion, ExternalSessionCard(session) == nil {
                question.html {
                    Tag.button(
                        .class("button primary"), .data("trusts", question.path), .data("sends", Phrase.trustAndSend)
                    ) { Phrase.trustFolder }
                }
            }
        }
    }

    @HTMLBuilder var namingDialogs: HTML {
        namingDialog("rename", title: Phrase.renameTitle, text: Phrase.rename, field: name, button: "Rename")
        namingDialog("fork", title: Phrase.forkTitle, text: Phrase.fork, field: forkName, button: Phrase.createFork)
    }

    private func namingDialog(_ action: String, title: String, text: String, field: Region, button: String) -> HTML {
        Tag.dialog(.id(action), .aria("labelledby", "\(action)-title")) {
            Tag.form(.class("stack"), .post, .action("\(session.page)/\(action)")) {
                Tag.h2(.id("\(action)-title")) { title }
                Tag.p { text }
                field.html
                Tag.div(.class("choices")) {
                    Component.closeButton("Cancel")
                    Tag.button(.class("button primary")) { button }
                }
            }
        }
    }

    private var name: Region {
        Region("session-name") {
            Component.field("Name") {
                Tag.input(
                    .name("name"), .value(session.name ?? ""), .attribute("maxlength", "\(SessionRules.nameLimit)"))
            }
        }
    }

    var releasedDialog: HTML {
        Component.dialog(id: "handed-back", title: Phrase.releasedTitle, opensAtOnce: true) {
            Tag.p { Phrase.released }
            Component.commandToCopy(session.resumeCommand ?? "")
        }
    }

    /// A region, because the title that it is made from comes with the first message.
    private var forkName: Region {
        Region("fork-name") {
            Component.field("Name") {
                Tag.input(
                    .name("name"), .placeholder(session.forkName), .attribute("maxlength", "\(SessionRules.nameLimit)"))
            }
        }
    }

    private func exportLink(_ label: String, _ format: ExportFormat) -> HTML {
        Tag.a(
            .class("button"), .href("\(Route.prefix)\(session.page)/export?format=\(format.rawValue)"),
            .flag("download")
        ) {
            label
        }
    }
}
