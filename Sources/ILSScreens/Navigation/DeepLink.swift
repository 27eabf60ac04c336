import Foundation
import ILSShared

/// An `ils://` link. None of them changes anything without a tap.
enum DeepLink: Equatable {
    case pair(address: URL?, code: String, pin: String? = nil)
    /// The SSH terminal, which needs no server.
    case terminal
    case destination(Navigation.Destination)
    case newSession
    case trash
    /// A screen that Settings leads to.
    case settings(Navigation.Screen)
    /// A folder or a file on the host.
    case files(HostScreen)
    case project(id: String)
    case search(text: String, projectID: String?)
    case chat(sessionID: String, messageID: String?)
    case subagent(sessionID: String, name: String, messageID: String?)
    case sessionInfo(sessionID: String)
    case review(sessionID: String)
    case ship(sessionID: String)
    case setup(SetupScreen)
    case sheet(Navigation.Sheet, over: Navigation.Destination)

    init?(_ url: URL) {
        guard let parts = URLComponents(url: url, resolvingAgainstBaseURL: false), parts.scheme?.lowercased() == "ils"
        else {
            return nil
        }
        let written = [parts.host ?? ""] + parts.path.split(separator: "/").map(String.init)
        let words = written.map { $0.lowercased() }
        let id = words.dropFirst().first.flatMap { UUID(uuidString: $0) == nil ? nil : $0 }
        let value = { (name: String) in parts.queryItems?.first { $0.name == name }?.value }
        switch (words.map { $0 == id ? ":id" : $0 }.joined(separator: "/"), id) {
        case ("pair", _):
            let address = value("address").flatMap(ServerAddress.init)?.url
            self = .pair(
                address: address, code: parts.fragment ?? "", pin: address?.scheme == "https" ? value("pin") : nil)
        case ("home", _), ("", _): self = .destination(.home)
        case ("inbox", _): self = .destination(.inbox)
        case ("sessions", _): self = .destination(.sessions)
        case ("search", _): self = value("q").map { .search(text: $0, projectID: nil) } ?? .destination(.search)
        case ("projects", _): self = .destination(.projects)
        case ("projects/:id", let id?): self = .project(id: id)
        case ("projects/:id/search", let id?): self = .search(text: value("q") ?? "", projectID: id)
        case ("schedules", _): self = .destination(.schedules)
        case ("schedules/new", _): self = .sheet(.newSchedule(sessionID: nil), over: .schedules)
        case ("usage", _): self = .destination(.usage)
        case ("settings", _): self = .destination(.settings)
        case ("sessions/new", _): self = .newSession
        case ("trash", _): self = .trash
        case ("devices", _): self = .settings(.devices)
        case ("machines", _): self = .settings(.links)
        case ("settings/acknowledgements", _): self = .settings(.acknowledgements)
        case ("alerts", _): self = .settings(.alerts)
        case ("doctor", _): self = .settings(.doctor)
        case ("remote", _): self = .settings(.host(.remoteAccess))
        case ("ready", _): self = .destination(.ready)
        case ("host", _): self = .destination(.host)
        case ("host/files", _): self = .files(value("file").map(HostScreen.file) ?? .folder(value("folder")))
        case ("terminal", _): self = .terminal
        case ("sessions/:id", let id?): self = .chat(sessionID: id, messageID: value("at"))
        case ("sessions/:id/subagent", let id?):
            guard let name = value("name") else { return nil }
            self = .subagent(sessionID: id, name: name, messageID: value("at"))
        case ("sessions/:id/info", let id?): self = .sessionInfo(sessionID: id)
        case ("sessions/:id/changes", let id?): self = .review(sessionID: id)
        case ("sessions/:id/ship", let id?): self = .ship(sessionID: id)
        default:
            guard let link = Self.setupLink(written, value: value) else { return nil }
            self = link
        }
    }
}

/// Which links in a reply may be opened. The model's text is untrusted, and other schemes start other apps.
public enum ReplyLink {
    public static func isSafe(_ url: URL) -> Bool { ["https", "http", "mailto"].contains(url.scheme?.lowercased()) }
}
