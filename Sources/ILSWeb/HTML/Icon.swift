/// Line icons on a 24-point grid. They are decoration: the control beside them carries the name.
struct Icon {
    let path: StaticString

    static let menu = Icon(path: "M4 7h16M4 12h16M4 17h16")
    static let more = Icon(path: "M5 11.4a.6.6 0 10.01 0M12 11.4a.6.6 0 10.01 0M19 11.4a.6.6 0 10.01 0")
    static let home = Icon(path: "M4 11l8-7 8 7v9h-5v-6H9v6H4z")
    static let list = Icon(path: "M4 5h16v11H10l-4 4v-4H4z")
    static let device = Icon(path: "M7 3h10v18H7zM11 17.5h2")
    static let plus = Icon(path: "M12 5v14M5 12h14")
    static let folder = Icon(path: "M3 6h6l2 2h10v11H3z")
    static let up = Icon(path: "M9 5l-5 5 5 5M4 10h14v9")
    static let send = Icon(path: "M12 19V5M6 11l6-6 6 6")
    static let stop = Icon(path: "M7.5 7.5h9v9h-9z")
    static let search = Icon(path: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20")
    static let chart = Icon(path: "M5 20v-8M12 20V4M19 20V9")
    static let clock = Icon(path: "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM12 7.5V12l3 2")
    static let pin = Icon(path: "M9 3h6v7l3 4H6l3-4zM12 14v7")
    static let inbox = Icon(path: "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5a3 3 0 006 0h5")
    static let changes = Icon(path: "M4.5 2.5h10l5 5v14h-15zM12 7.5v6M9 10.5h6M9 17h6")
    static let clip = Icon(path: "M17 8v8a5 5 0 01-10 0V7a3 3 0 016 0v9a1 1 0 01-2 0V9")
    static let slash = Icon(path: "M15 5L9 19")
    static let terminal = Icon(path: "M5 7l5 5-5 5M12 17h7")
    static let pulse = Icon(path: "M3 12h4l3-7 4 14 3-7h4")
    static let checklist = Icon(path: "M3 7l2 2 4-4M13 7h8M3 17l2 2 4-4M13 17h8")
    static let cross = Icon(path: "M6 6l12 12M18 6L6 18")
    static let down = Icon(path: "M12 5v14M6 13l6 6 6-6")
    static let skill = Icon(path: "M13 3L5 13.5h6L10 21l9-11h-6z")
    static let server = Icon(path: "M4 4h16v7H4zM4 13h16v7H4zM7.5 7.5h.5M7.5 16.5h.5")
    static let plug = Icon(path: "M9 3v5M15 3v5M6 8h12v4a6 6 0 01-12 0zM12 18v3")
    static let sliders = Icon(path: "M4 7h16M4 17h16M9 4v6M15 14v6")
    static let chevronLeft = Icon(path: "M15 5l-7 7 7 7")
    static let chevronRight = Icon(path: "M9 5l7 7-7 7")
    static let reload = Icon(path: "M19 12a7 7 0 11-2.5-5.4M17 3v4h-4")
    static let file = Icon(path: "M6 3h8l5 5v13H6zM14 3v5h5")
    static let lock = Icon(path: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 017 0V11")

    var html: HTML {
        HTML {
            HTML(constant: #"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=""#)
            HTML(constant: path)
            HTML(constant: #""/></svg>"#)
        }
    }
}
