import ILSPresentation

/// Keyboard shortcuts. A key acts on the element that names it in `data-shortcut`.
enum Shortcuts {
    private static let anywhere = [
        (key: "n", label: Phrase.newSession, page: "/sessions/new"),
        (key: "s", label: "Sessions", page: "/sessions"),
        (key: "/", label: "Search", page: "/search"),
    ]
    private static let others: KeyValuePairs = [
        "i": "Inbox", "m": "Write a message", "c": "Changes, and back", "e": Phrase.expandSteps,
        "Ctrl or ⌘ K": "Commands",
        "Ctrl or ⌘ .": "Stop", "Shift Enter": "A new line", "Esc": "Leave the text box", "?": "This list",
    ]

    static var dialog: HTML {
        Tag.dialog(.id("shortcuts"), .aria("labelledby", "shortcuts-title")) {
            Tag.div(.class("stack")) {
                Tag.h2(.id("shortcuts-title")) { "Keyboard shortcuts" }
                Tag.dl(.class("facts keys")) {
                    for (key, label) in anywhere.map({ ($0.key, $0.label) }) + others.map({ ($0.key, $0.value) }) {
                        Tag.dt { Tag.kbd { key } }
                        Tag.dd { label }
                    }
                }
                Component.closeButton()
            }
            Tag.div(.flag("hidden")) {
                for (key, _, page) in anywhere { Tag.a(.href(page), .data("shortcut", key)) }
                Tag.button(.data("opens", "shortcuts"), .data("shortcut", "?"))
            }
        }
    }
}
