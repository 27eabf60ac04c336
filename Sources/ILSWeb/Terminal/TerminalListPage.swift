import HTTPServer
import ILSGate
import ILSHistory
import ILSPresentation
import ILSShared
import ILSTerminal

/// The open terminals, and the places in which a new one can start.
struct TerminalListPage {
    private static let projectLimit = 8

    let overviews: OverviewSource
    let projectsService: ProjectService
    let terminalsService: TerminalServices

    func show(_ call: Call) async throws -> HTTPResponse { try await page(path: nil, problem: nil) }

    /// A refusal shows the page again with what was typed.
    func submit(_ call: Call) async throws -> HTTPResponse {
        let fields = call.request.form.filter { !$0.value.isEmpty }
        do {
            var request = NewTerminal(
                path: fields["path"], sessionId: fields["sessionId"], sshSessionId: fields["sshSessionId"])
            request.logsIn = fields["logsIn"] != nil
            return .redirect(to: try await terminalsService.start(request, for: call.pairedDevice()).page)
        } catch let problem as APIError where problem.trustQuestion == nil {
            return try await page(path: fields["path"], problem: problem).withStatus(of: problem)
        }
    }

    private func page(path: String?, problem: APIError?) async throws -> HTTPResponse {
        var (problem, terminals, hosts) = (problem, [TerminalInfo](), [KnownHost]())
        do {
            terminals = try await terminalsService.all()
            if terminals.isEmpty { try await terminalsService.checkAvailable() }
            hosts = try await terminalsService.logins.hosts.all()
        } catch let error as APIError {
            problem = problem ?? error
        }
        let projects = try await projectsService.all().prefix(Self.projectLimit)
        let logins = await terminalsService.logins.all
        return try await Shell(title: "Terminal", place: .terminal, overviews: overviews).page {
            if let problem { Component.banner(problem) }
            if terminals.isEmpty {
                Tag.p(.class("hint")) {
                    "A terminal keeps running when you leave, and you can attach to it from your computer."
                }
            } else {
                Tag.div(.class("cards")) { for terminal in terminals { card(terminal) } }
                Component.sectionTitle("Start another")
            }
            starter(path: path, projects: Array(projects))
            Component.sectionTitle("Other hosts")
            if !logins.isEmpty || !hosts.isEmpty {
                Tag.div(.class("cards")) {
                    for login in logins { card(login) }
                    for host in hosts where !logins.contains(where: { $0.title == host.title }) { card(host) }
                }
            }
            Tag.a(.class("button"), .href("/terminals/connect")) { "Connect by SSH" }
        }
    }

    private func starter(path: String?, projects: [Project]) -> HTML {
        HTML {
            Tag.form(.class("stack"), .post, .action("/terminals"), .data("page", "/terminals")) {
                Component.field("Folder") {
                    Tag.input(.name("path"), .value(path ?? ""), .placeholder("~"), .class("mono"), .verbatim)
                }
                Tag.button(.class("button primary")) { "New terminal" }
            }
            if !projects.isEmpty {
                Component.sectionTitle("In a project")
                Tag.div(.class("chips terminal-projects")) {
                    for project in projects {
                        Component.newTerminalForm(["path": project.path]) {
                            Tag.button(.attribute("title", project.path)) { project.name }
                        }
                    }
                }
            }
        }
    }

    private func card(_ terminal: TerminalInfo) -> HTML {
        Tag.div(.class("card")) {
            Tag.a(.class("summary"), .href(terminal.page)) {
                Tag.span(.class("title")) { terminal.title }
                Tag.small { "\(terminal.path ?? "By SSH") · started \(Wording.age(of: terminal.createdAt))" }
            }
            if terminal.ending != nil { Component.badge("Ended") }
            Component.postButton("Close", to: "\(terminal.page)/close", confirmation: terminal.closingQuestion)
        }
    }

    private func card(_ login: RemoteLogin) -> HTML {
        hostCard(login.title, details: "Connected · \(login.details)", tone: .active) {
            Component.newTerminalButton("New terminal", ["sshSessionId": login.sessionId])
            Component.postButton(
                "Disconnect", to: "/ssh/logins/\(login.sessionId)/disconnect", style: "danger",
                confirmation: "Disconnect from \(login.title), and end its terminals?")
        }
    }

    private func card(_ host: KnownHost) -> HTML {
        hostCard(
            host.title, details: "Last login \(Wording.age(of: host.lastConnected))", key: host.hostKey, tone: .quiet
        ) {
            Tag.a(.class("button"), .href(address("/terminals/connect", ["host": host.id]))) { "Connect" }
            Component.postButton(
                "Forget key", to: "/ssh/hosts/\(host.id)/forget", style: "danger",
                confirmation:
                    "Forget the key of \(host.title)? The next login will ask you to trust whichever it shows.")
        }
    }

    private func hostCard(
        _ title: String, details: String, key: String? = nil, tone: Tone, @HTMLBuilder actions: () -> HTML
    ) -> HTML {
        Tag.div(.class("card ssh-host")) {
            Tag.span(.class("dot \(tone)"))
            Tag.span(.class("summary")) {
                Tag.span(.class("title")) { title }
                Tag.small { details }
                if let key { Tag.small { Tag.code { key } } }
            }
            Tag.div(.class("choices")) { actions() }
        }
    }
}
