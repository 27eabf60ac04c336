/// Dialogs, which `Web/scripts/controls.js` opens and closes.
extension Component {
    /// A button whose `data-opens` is the `id` opens it.
    static func dialog(id: String, title: String, opensAtOnce: Bool = false, @HTMLBuilder content: () -> HTML) -> HTML {
        Tag.dialog(.id(id), .aria("labelledby", "\(id)-title"), .data("opens-at-once", opensAtOnce ? "" : nil)) {
            Tag.div(.class("stack")) {
                Tag.h2(.id("\(id)-title")) { title }
                content()
            }
        }
    }

    static func closeButton(_ label: String = "Close") -> HTML {
        Tag.button(.type("button"), .class("button"), .data("closes-dialog")) { label }
    }

    /// The footer of a dialog with a command to run in the user's terminal. A page can have only one.
    @HTMLBuilder static func commandToCopy(_ command: String) -> HTML {
        Tag.pre(.id("command"), .class("command")) { command }
        Tag.div(.class("choices")) {
            closeButton()
            Tag.button(.class("button primary"), .data("copies", "command")) { "Copy" }
        }
    }
}
