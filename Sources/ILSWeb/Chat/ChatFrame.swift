import ILSPresentation
import ILSShared

/// The parts of the chat page that depend on the session, and not on its messages.
struct ChatFrame {
    let session: Session

    var regions: [Region] { [heading, menuItems, desk, trust, options, facts, forkName] }

    var heading: Region {
        Region("heading") {
            Tag.h1 { session.title }
            Tag.small { session.subtitle }
        }
    }

    var actions: HTML {
        HTML {
            Tag.a(
                .class("icon-button"), .href("\(session.page)/changes"), .aria("label", "Changes"),
                .attribute("title", "Changes"), .data("shortcut", "c")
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

    /// The model and the mode, under the composer.
    var options: Region {
        Region("options") {
            for (group, label) in [
                (Suggestion.Group.models, session.modelLabel), (.modes, session.permissionMode.label),
            ] {
                Tag.button(
                    .type("button"), .class("title"), .data("suggests", group.rawValue),
                    .aria("label", "\(group.rawValue): \(label)")
                ) { label }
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
            Tag.a(.class("button"), .href("\(session.page)/settings")) {
                session.hasOptions ? "Rename and settings" : "Rename and details"
            }
            Component.postButton(session.pinLabel, to: "\(session.page)/\(session.pinned ? "unpin" : "pin")")
            Tag.button(.class("button"), .data("opens", "fork")) { "Fork" }
            if session.canHandBack {
                Component.postButton(
                    Phrase.handBack, to: "\(session.page)/release", confirmation: session.handBackWarning)
            }
            if session.isFolderMissing != true {
                Tag.a(.class("button"), .href(address("/terminals/new", ["session": session.id]))) {
                    "Open in terminal"
                }
            }
            if let project = session.projectId {
                Tag.a(.class("button"), .href("/projects/\(project)")) { Phrase.showProject }
            }
            exportLink(Phrase.exportMarkdown, .markdown)
            exportLink(Phrase.exportJSON, .json)
            Component.postButton(
                "Delete", to: "\(session.page)/delete", style: "danger", confirmation: session.deletionWarning)
        }
    }

    /// While it has something in it, the style sheet hides the composer.
    var desk: Region {
        Region("desk") {
            if let card = DeskCard(session) {
                Tag.div(.class("desk")) {
                    Tag.p {
                        Icon.terminal.html
                        card.text
                    }
                    if let action = card.action { deskChoices(action, confirmation: card.confirmation) }
                }
            }
        }
    }

    private func deskChoices(_ action: String, confirmation: String?) -> HTML {
        Tag.div(.class("choices")) {
            if confirmation != nil { Tag.button(.class("button"), .data("opens", "fork")) { "Fork" } }
            Component.postButton(
                action, to: "\(session.page)/\(confirmation == nil ? "adopt" : "take-over")", style: "primary",
                confirmation: confirmation)
        }
    }

    /// A session that is only being read needs no trust.
    var trust: Region {
        Region("trust") {
            if let question = session.trustQuestion, DeskCard(session) == nil {
                question.html {
                    Tag.button(
                        .class("button primary"), .data("trusts", question.path), .data("sends", Phrase.trustAndSend)
                    ) { Phrase.trustFolder }
                }
            }
        }
    }

    var forkDialog: HTML {
        Tag.dialog(.id("fork"), .aria("labelledby", "fork-title")) {
            Tag.form(.class("stack"), .post, .action("\(session.page)/fork")) {
                Tag.h2(.id("fork-title")) { Phrase.forkTitle }
                Tag.p { Phrase.fork }
                forkName.html
                Tag.div(.class("choices")) {
                    Component.closeButton("Cancel")
                    Tag.button(.class("button primary")) { Phrase.createFork }
                }
            }
        }
    }

    var handedBackDialog: HTML {
        Component.dialog(id: "handed-back", title: Phrase.handedBackTitle, opensAtOnce: true) {
            Tag.p { Phrase.handedBack }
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
