import Foundation
import ILSPresentation
import ILSShared

/// The app's navigation state.
public struct Navigation: Equatable, Sendable {
    /// What the sidebar offers.
    public enum Destination: String, CaseIterable, Identifiable, Sendable {
        case home = "Home"
        case inbox = "Inbox"
        case sessions = "Sessions"
        case search = "Search"
        case projects = "Projects"
        case schedules = "Schedules"
        case usage = "Usage"
        case skills = "Skills"
        case mcp = "MCP Servers"
        case plugins = "Plugins"
        case changes = "Changes"
        case host = "Host"
        case ready = "Set up remote use"
        case settings = "Settings"

        public var id: Self { self }
    }

    public enum Screen: Hashable, Sendable {
        /// At its end, unless a message is given.
        case chat(sessionID: String, messageID: String? = nil)
        case subagent(sessionID: String, name: String, messageID: String? = nil)
        /// What has changed in a session's folder.
        case review(sessionID: String, query: ChangeQuery? = nil)
        case ship(sessionID: String)
        case tasks(sessionID: String)
        /// The output of one task.
        case task(String, sessionID: String)
        case preview(PreviewRequest, sessionID: String?)
        /// Search inside one session.
        case find(sessionID: String)
        /// All that a search has found in one session.
        case matches(text: String, SearchForm)
        case project(id: String)
        case search(text: String = "", projectID: String? = nil)
        case trash
        case devices
        case links
        case acknowledgements
        case licence(Library)
        case alerts
        case doctor
        case host(HostScreen)
        case setup(SetupScreen)

        var sessionID: String? {
            switch self {
            case .chat(let id, _), .subagent(let id, _, _), .review(let id, _), .ship(let id): id
            case .tasks(let id), .task(_, let id), .find(let id): id
            case .preview(_, let id): id
            case .matches, .project, .search, .trash, .devices, .links, .acknowledgements, .licence, .alerts, .doctor,
                .host,
                .setup:
                nil
            }
        }
    }

    public enum Sheet: Hashable, Identifiable, Sendable {
        case newSession(folder: String? = nil)
        case sessionInfo(sessionID: String)
        case newSchedule(sessionID: String?)
        case schedule(Schedule)
        case released(command: String)
        case export(sessionID: String, format: ExportFormat)
        case wholeOutput(BlockAddress)
        case picture(BlockAddress)
        case selectableText(String)
        case undo(UndoTarget, sessionID: String)
        case context(sessionID: String)
        case sideQuestion(sessionID: String)
        case projectCommands(projectID: String)
        case editor(EditedFile)
        case newSkill
        case newSubagent
        /// Nil is a new hook.
        case hook(Hook?, scope: ConfigScope, events: [HookEvent])
        case mcpLogin(MCPServer)
        case claudeLogin
        case newMCPServer(ConfigScope)
        case mcpServer(MCPServer)

        public var id: Self { self }
    }

    public private(set) var destination = Destination.home
    /// The screens on top of the destination.
    public var path: [Screen] = []
    public var sheet: Sheet?
    public var isSidebarOpen = false

    /// The session whose chat, subagent or changes are showing.
    public var sessionID: String? { path.last?.sessionID }

    /// On an iPad, its chat is beside it.
    public var showsReview: Bool { if case .review = path.last { true } else { false } }

    public mutating func go(to destination: Destination) { show(destination, []) }

    /// Back leads to the list that the user came from, or to Sessions.
    public mutating func openChat(_ sessionID: String, at messageID: String? = nil) {
        let chat = Screen.chat(sessionID: sessionID, messageID: messageID)
        if destination == .projects, let project = path.first, case .project = project {
            show(.projects, [project, chat])
        } else {
            show(destination == .home ? .home : .sessions, [chat])
        }
    }

    /// Shows a link to `localhost` as a preview. False for any other link.
    public mutating func openPreview(of link: URL) -> Bool {
        guard let request = PreviewRequest(link: link) else { return false }
        path.append(.preview(request, sessionID: sessionID))
        return true
    }

    /// Shows the file that a reply has named. False for any other link.
    public mutating func openFile(of link: URL, in folder: String) -> Bool {
        guard let file = ReplyMarkdown.file(linkedBy: link) else { return false }
        path.append(.host(.file(file.hasPrefix("/") ? file : "\(folder)/\(file)")))
        return true
    }

    public mutating func openProject(_ id: String) { show(.projects, [.project(id: id)]) }

    public mutating func present(_ sheet: Sheet) { (self.sheet, isSidebarOpen) = (sheet, false) }

    mutating func follow(_ link: DeepLink) {
        switch link {
        case .pair, .terminal: break
        case .destination(let destination): go(to: destination)
        case .trash: show(.sessions, [.trash])
        case .files(let screen): show(.host, [.host(screen)])
        case .settings(let screen): show(.settings, [screen])
        case .setup(let screen): show(screen.destination, [.setup(screen)])
        case .sheet(let sheet, let destination):
            go(to: destination)
            present(sheet)
        case .newSession: present(.newSession())
        case .project(let id): openProject(id)
        case .search(let text, nil): show(.sessions, [.search(text: text)])
        case .search(let text, let id?): show(.projects, [.project(id: id), .search(text: text, projectID: id)])
        case .chat(let id, let messageID): openChat(id, at: messageID)
        case .subagent(let id, let name, let messageID):
            openChat(id)
            path.append(.subagent(sessionID: id, name: name, messageID: messageID))
        case .review(let id):
            openChat(id)
            path.append(.review(sessionID: id))
        case .ship(let id):
            openChat(id)
            path.append(.ship(sessionID: id))
        case .sessionInfo(let id):
            openChat(id)
            present(.sessionInfo(sessionID: id))
        }
    }

    private mutating func show(_ destination: Destination, _ path: [Screen]) {
        (self.destination, self.path, sheet, isSidebarOpen) = (destination, path, nil, false)
    }
}
