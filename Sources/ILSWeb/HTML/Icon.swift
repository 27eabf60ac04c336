/// Line icons on a 24-point grid. They are decoration: the control beside them carries the name.
enum Icon {
    case menu, more, home, list, device, plus, folder, up, send, stop, down, search, chart, pin, terminal

    var html: HTML {
        HTML {
            HTML(constant: #"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=""#)
            HTML(constant: path)
            HTML(constant: #""/></svg>"#)
        }
    }

    private var path: StaticString {
        switch self {
        case .menu: "M4 7h16M4 12h16M4 17h16"
        case .more: "M4.5 12h1M11.5 12h1M18.5 12h1"
        case .home: "M4 11l8-7 8 7v9h-5v-6H9v6H4z"
        case .list: "M4 5h16v11H10l-4 4v-4H4z"
        case .device: "M7 3h10v18H7zM11 17.5h2"
        case .plus: "M12 5v14M5 12h14"
        case .folder: "M3 6h6l2 2h10v11H3z"
        case .up: "M9 5l-5 5 5 5M4 10h14v9"
        case .send: "M12 19V5M6 11l6-6 6 6"
        case .stop: "M7.5 7.5h9v9h-9z"
        case .search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20"
        case .chart: "M5 20v-8M12 20V4M19 20V9"
        case .pin: "M9 3h6v7l3 4H6l3-4zM12 14v7"
        case .terminal: "M5 7l5 5-5 5M12 17h7"
        case .down: "M12 5v14M6 13l6 6 6-6"
        }
    }
}
