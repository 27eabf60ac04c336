import HTTPServer
import ILSGate
import ILSPresentation
import ILSShared
import ILSTerminal

/// The form that logs in to another host. A script sends it, so that no secret is ever put back into a page.
struct ConnectPage {
    let overviews: OverviewSource
    let terminals: TerminalServices

    func show(_ call: Call) async throws -> HTTPResponse {
        let known = try await terminals.logins.hosts.all().first { $0.id == call.text("host") }
        return try await Shell(title: "Connect by SSH", place: .terminal, overviews: overviews).page {
            Tag.form(.class("stack"), .post, .data("terminal", "connect"), .data("page")) {
                Tag.div(.class("ssh-address")) {
                    Component.field("Host") {
                        Tag.input(
                            .name("host"), .value(known?.host ?? ""), .placeholder("example.com"),
                            .attribute("inputmode", "url"), .verbatim, .flag("required"))
                    }
                    Component.field("Port") {
                        Tag.input(
                            .name("port"), .value("\(known?.port ?? 22)"), .type("number"), .attribute("min", "1"),
                            .attribute("max", "65535"))
                    }
                }
                Component.field("User name") {
                    Tag.input(.name("username"), .value(known?.username ?? ""), .verbatim, .flag("required"))
                }
                credentials(method: known?.authMethod ?? .password)
                Tag.div(.id("login-problem"), .class("banner error"), .role("alert"), .flag("hidden")) { Tag.p() }
                Tag.button(.id("connect"), .class("button primary"), .flag("disabled")) { "Connect" }
                Tag.small { "The server logs in for you. It uses the password or key once, and does not keep it." }
            }
            keyDialog("unknown-key", title: SSHWording.unknownKeyTitle) {
                Component.closeButton("Cancel")
                Tag.button(.id("trust"), .class("button primary"), .data("closes-dialog")) { SSHWording.trustKey }
            }
            keyDialog("changed-key", title: SSHWording.changedKeyTitle) {
                Tag.a(.class("button"), .href("/terminals")) { "Saved hosts" }
                Tag.button(.class("button primary"), .data("closes-dialog")) { "Do not connect" }
            }
        }
    }

    private func credentials(method: SSHConnectRequest.Method) -> HTML {
        HTML {
            Component.field("Log in with") {
                Tag.select(.name("authMethod")) {
                    for (value, label) in [(SSHConnectRequest.Method.password, "A password"), (.sshKey, "An SSH key")] {
                        Tag.option(.value(value.rawValue), .flag("selected", value == method)) { label }
                    }
                }
            }
            Tag.div(.data("method", "password"), .flag("hidden", method != .password)) {
                Component.field("Password") {
                    Tag.input(.name("password"), .type("password"), .attribute("autocomplete", "current-password"))
                }
            }
            Tag.div(.class("stack"), .data("method", "sshKey"), .flag("hidden", method != .sshKey)) {
                Component.field("Private key") {
                    Tag.textarea(
                        .name("key"), .class("mono"), .attribute("rows", "3"), .placeholder("Paste it here"), .verbatim)
                }
                Component.field("Or choose its file") { Tag.input(.id("key-file"), .type("file")) }
                Component.field("Passphrase", hint: "Only if the key has one.") {
                    Tag.input(.name("passphrase"), .type("password"), .verbatim)
                }
            }
        }
    }

    private func keyDialog(_ id: String, title: String, @HTMLBuilder choices: () -> HTML) -> HTML {
        Component.dialog(id: id, title: title) {
            Tag.p(.data("reason"))
            Tag.pre(.class("command"), .data("fingerprint"))
            Tag.small {
                "On the host, this prints its fingerprints: "
                Tag.code { SSHWording.fingerprintCommand }
            }
            Tag.div(.class("choices")) { choices() }
        }
    }
}
