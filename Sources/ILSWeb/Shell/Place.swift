import ILSPresentation

/// What the sidebar leads to.
enum Place: CaseIterable {
    case home, sessions, search, projects, schedules, usage, terminal, skills, mcp, plugins, host, ready, settings

    var link: (label: String, address: String, icon: Icon) {
        switch self {
        case .home: ("Home", "/", .home)
        case .sessions: ("Sessions", "/sessions", .list)
        case .search: ("Search", "/search", .search)
        case .projects: ("Projects", "/projects", .folder)
        case .schedules: (Phrase.schedules, "/schedules", .clock)
        case .usage: ("Usage", "/usage", .chart)
        case .terminal: ("Terminal", "/terminals", .terminal)
        case .host: ("Host", "/host", .pulse)
        case .ready: (RemoteSetupList.title, "/ready", .checklist)
        case .skills: ("Skills", "/skills", .skill)
        case .mcp: ("MCP", "/mcp", .server)
        case .plugins: ("Plugins", "/plugins", .plug)
        case .settings: ("Settings", "/settings", .sliders)
        }
    }

    /// In two columns, which leaves a phone room for the recent sessions.
    static func links(current: Place?) -> HTML {
        Tag.div(.class("places")) {
            for place in allCases {
                Tag.a(
                    .class("destination"), .href(place.link.address), .aria("current", place == current ? "page" : nil)
                ) {
                    place.link.icon.html
                    place.link.label
                }
            }
        }
    }
}
