/// What the sidebar leads to.
enum Place: CaseIterable {
    case home, sessions, search, projects, usage, devices

    var link: (label: String, address: String, icon: Icon) {
        switch self {
        case .home: ("Home", "/", .home)
        case .sessions: ("Sessions", "/sessions", .list)
        case .search: ("Search", "/search", .search)
        case .projects: ("Projects", "/projects", .folder)
        case .usage: ("Usage", "/usage", .chart)
        case .devices: ("Devices", "/devices", .device)
        }
    }

    static func links(current: Place?) -> HTML {
        HTML {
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
