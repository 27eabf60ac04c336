import ILSPresentation
import ILSShared

/// The message composer, with its buttons.
enum ComposerHTML {
    /// `Web/scripts/outbox-view.js` fills it.
    static var outbox: HTML {
        Tag.div(
            .id("outbox"), .data("waiting", ChatWording.inOutbox), .data("may-have-arrived", ChatWording.mayHaveArrived)
        )
    }

    static func footer(of frame: ChatFrame, controls: Region, tasks: Region, scheduled: HTML) -> HTML {
        Tag.footer(.class("column")) {
            Tag.button(.id("jump"), .class("icon-button"), .aria("label", Phrase.jumpToEnd), .flag("hidden")) {
                Icon.down.html
            }
            scheduled
            tasks.html
            frame.run.html
            frame.externalSession.html
            frame.trust.html
            Tag.div(.id("suggestions"), .role("group"), .aria("label", "Suggestions"), .flag("hidden"))
            Tag.button(.id("deny-and-say"), .class("button"), .flag("hidden")) { HomePhrase.denyAndSay }
            Tag.form(
                .id("composer"), .data("session", frame.session.id), .data("folder", frame.session.projectPath),
                .data("no-files", TaskPhrase.shellTakesNoFiles)
            ) {
                Tag.div(.id("attached"), .class("files"))
                Tag.textarea(
                    .aria("label", "Message"), .placeholder(Phrase.composerPrompt), .attribute("rows", "1"),
                    .attribute("dir", "auto"), .attribute("autocomplete", "off"),
                    .data("shortcut", "m"))
                Tag.div(.class("tools")) {
                    filePicker
                    Tag.button(.type("button"), .class("icon-button"), .aria("label", "Commands"), .data("suggests")) {
                        Icon.slash.html
                    }
                    frame.options.html
                    controls.html
                    Tag.button(.id("send"), .class("icon-button primary"), .aria("label", "Send"), .flag("disabled")) {
                        Icon.send.html
                    }
                }
            }
        }
    }

    static func controls(for state: SessionState) -> Region {
        Region("controls") {
            if let label = ChatWording.stopLabel(for: state) {
                Tag.button(
                    .type("button"), .class("icon-button stop"), .aria("label", label), .attribute("title", label),
                    .data("stops")
                ) { Icon.stop.html }
            }
        }
    }

    private static var filePicker: HTML {
        let limits = SessionRules.attachmentLimits
        return Tag.label(.class("icon-button attach")) {
            Icon.clip.html
            Tag.input(
                .type("file"), .flag("multiple"), .aria("label", Phrase.attach),
                .data("count", "\(limits.count)"),
                .data("bytes", "\(limits.bytes)"), .data("refusal", Phrase.attachmentLimit))
        }
    }
}
