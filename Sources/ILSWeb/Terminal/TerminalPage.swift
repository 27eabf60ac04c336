import HTTPServer
import ILSCore
import ILSGate
import ILSPresentation
import ILSShared
import ILSTerminal

/// The frame in which a script paints one terminal: tabs, the extra keys, and the menu.
struct TerminalPage {
    let overviews: OverviewSource
    let terminals: TerminalServices

    func show(_ call: Call) async throws -> HTTPResponse {
        let (id, all) = (try Identifier.parse(call.id, as: "terminal id"), try await terminals.all())
        guard let terminal = all.first(where: { $0.id == id }) else { return .redirect(to: "/terminals") }
        let isLoggedIn = await terminals.logins.all.contains { $0.sessionId == terminal.sshSessionId }
        let hosts = terminal.sshSessionId == nil ? nil : try? await terminals.logins.hosts.all()
        let shell = try await Shell(title: terminal.title, place: .terminal, overviews: overviews)
        let heading = HTML {
            Tag.h1(.class("unseen")) { terminal.title }
            tabs(all, current: terminal)
        }
        return shell.page(heading: heading, actions: actions(for: terminal, isLoggedIn: isLoggedIn)) {
            Tag.div(.id("terminal"), .data("terminal", terminal.id)) {
                screen
                ending(of: terminal, on: hosts?.first { $0.title == terminal.title })
                extraKeys
            }
            deskDialog(for: terminal)
            pasteDialog
        }
    }

    private func tabs(_ all: [TerminalInfo], current: TerminalInfo) -> HTML {
        let links = all.enumerated().map { index, terminal in
            let namesakes = all[..<index].count { $0.title == terminal.title }
            let label = namesakes == 0 ? terminal.title : "\(terminal.title) \(namesakes + 1)"
            return (label: label, address: terminal.page, isCurrent: terminal.id == current.id)
        }
        return Component.tabs("Terminals", links)
    }

    private func actions(for terminal: TerminalInfo, isLoggedIn: Bool) -> HTML {
        HTML {
            if isLoggedIn || terminal.sshSessionId == nil {
                Component.newTerminalForm(["path": terminal.path, "sshSessionId": terminal.sshSessionId]) {
                    Tag.button(.class("icon-button"), .aria("label", "New terminal here")) { Icon.plus.html }
                }
            }
            Component.menu("Terminal actions") {
                for (action, label) in [
                    ("paste", "Paste"), ("copy", "Copy the screen"), ("back-tab", "Press Shift+Tab"),
                    ("larger", "Larger text"), ("smaller", "Smaller text"), ("reset", "Reset the screen"),
                ] {
                    Tag.button(.class("button"), .data("terminal-action", action)) { label }
                }
                Tag.button(.class("button"), .data("opens", "attach")) { "Attach from your computer" }
                if let session = terminal.sessionId {
                    Tag.a(.class("button"), .href("/sessions/\(session)")) { "Show the chat" }
                }
                Tag.a(.class("button"), .href("/terminals")) { "All terminals" }
                Component.postButton(
                    "Close terminal", to: "\(terminal.page)/close?then=tab", style: "danger",
                    confirmation: terminal.closingQuestion)
            }
        }
    }

    private var screen: HTML {
        Tag.div(.id("terminal-frame")) {
            Tag.div(.id("terminal-view"), .role("region"), .aria("label", "Screen"), .attribute("tabindex", "0")) {
                Tag.div(.id("scrollback"))
                Tag.div(.id("grid")) {
                    Tag.div(.id("rows"))
                    Tag.div(.id("cursor"), .flag("hidden"))
                    Tag.textarea(
                        .id("keyboard"), .aria("label", "Terminal input. Control F6 leaves it."), .verbatim,
                        .attribute("wrap", "off"))
                }
            }
            Tag.p(.id("terminal-link"), .role("status")) { "Connecting…" }
            Tag.button(.id("to-end"), .class("icon-button"), .aria("label", "Go to the end"), .flag("hidden")) {
                Icon.down.html
            }
        }
    }

    private func ending(of terminal: TerminalInfo, on host: KnownHost?) -> HTML {
        Tag.div(.id("terminal-ending"), .class("banner neutral"), .role("status"), .flag("hidden")) {
            Tag.p()
            if let session = terminal.sessionId {
                Tag.a(.class("button"), .href("/sessions/\(session)")) { "Chat" }
            }
            if terminal.sshSessionId != nil {
                Tag.a(.id("reconnect"), .class("button"), .href(address("/terminals/connect", ["host": host?.id]))) {
                    "Reconnect"
                }
            }
            Component.postButton("Close", to: "\(terminal.page)/close?then=tab")
        }
    }

    private var extraKeys: HTML {
        Tag.div(.id("extra-keys"), .role("group"), .aria("label", "Extra keys")) {
            for key in ExtraKey.rows.joined() {
                Tag.button(.aria("label", key.spokenName), attribute(for: key.action)) { key.label }
            }
        }
    }

    private func attribute(for action: ExtraKey.Action) -> Attribute {
        switch action {
        case .key(let key): .data("presses", key.rawValue)
        case .text(let text): .data("types", text)
        case .modifier(let modifier): .data("holds", modifier == .control ? "ctrl" : "alt")
        }
    }

    private func deskDialog(for terminal: TerminalInfo) -> HTML {
        Component.dialog(id: "attach", title: "Attach from your computer") {
            Tag.p { "Run this on the server to work in the same terminal. Ctrl-B and then D leaves it running." }
            Component.commandToCopy(terminal.attachCommand)
        }
    }

    /// A page may read the clipboard only over HTTPS.
    private var pasteDialog: HTML {
        Tag.dialog(.id("paste"), .aria("label", "Paste")) {
            Tag.div(.class("stack")) {
                Component.field("Paste your text here") {
                    Tag.textarea(.class("mono"), .attribute("rows", "4"), .verbatim)
                }
                Tag.div(.class("choices")) {
                    Component.closeButton("Cancel")
                    Tag.button(.class("button primary"), .data("terminal-action", "send"), .data("closes-dialog")) {
                        "Send to the terminal"
                    }
                }
            }
        }
    }
}
