/// Where the user is, as data.
public struct Navigation: Equatable, Sendable {
    /// What the sidebar offers.
    public enum Destination: String, CaseIterable, Identifiable, Sendable {
        case home = "Home"
        case sessions = "Sessions"
        case settings = "Settings"

        public var id: Self { self }
    }

    public enum Screen: Hashable, Sendable {
        case chat(sessionID: String)
        case trash
        case devices
    }

    public enum Sheet: Hashable, Identifiable, Sendable {
        case newSession
        case sessionInfo(sessionID: String)

        public var id: Self { self }
    }

    public private(set) var destination = Destination.home
    /// The screens on top of the destination.
    public var path: [Screen] = []
    public var sheet: Sheet?
    public var isSidebarOpen = false

    /// The session whose chat is showing.
    public var sessionID: String? { if case .chat(let id) = path.last { id } else { nil } }

    public mutating func go(to destination: Destination) { show(destination, []) }

    /// Back leads to the list that the user came from, or to Sessions.
    public mutating func openChat(_ sessionID: String) {
        show(destination == .home ? .home : .sessions, [.chat(sessionID: sessionID)])
    }

    public mutating func present(_ sheet: Sheet) { (self.sheet, isSidebarOpen) = (sheet, false) }

    mutating func follow(_ link: DeepLink) {
        switch link {
        case .pair: break
        case .destination(let destination): go(to: destination)
        case .trash: show(.sessions, [.trash])
        case .devices: show(.settings, [.devices])
        case .newSession: present(.newSession)
        case .chat(let id): openChat(id)
        case .sessionInfo(let id):
            openChat(id)
            present(.sessionInfo(sessionID: id))
        }
    }

    private mutating func show(_ destination: Destination, _ path: [Screen]) {
        (self.destination, self.path, sheet, isSidebarOpen) = (destination, path, nil, false)
    }
}
