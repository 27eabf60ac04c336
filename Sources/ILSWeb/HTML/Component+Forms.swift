import ILSPresentation

/// Forms. `Web/scripts/setup.js` sends or follows all but the first.
extension Component {
    /// A button that posts to an address and leads to another page. With `confirmation`, it asks first.
    static func postButton(_ label: String, to address: String, style: String = "", confirmation: String? = nil) -> HTML
    {
        Tag.form(.post, .action(address), .data("confirm", confirmation)) {
            Tag.button(.class("button \(style)")) { label }
        }
    }

    /// A button that does something without leaving the page. `name` tells it from the same button in other rows.
    static func action(
        _ label: String, _ address: String, name: String? = nil, style: String = "", confirmation: String? = nil,
        isDisabled: Bool = false
    ) -> HTML {
        Tag.form(.post, .action(address), .data("acts"), .data("confirm", confirmation)) {
            Tag.button(.class("button \(style)"), .aria("label", name), .flag("disabled", isDisabled)) { label }
        }
    }

    /// An action that hides its row at once, and restores it if the server refuses.
    static func removal(_ label: String, _ address: String, confirmation: String) -> HTML {
        Tag.form(.post, .action(address), .data("acts"), .data("removes"), .data("confirm", confirmation)) {
            Tag.button(.class("button danger")) { label }
        }
    }

    /// A bar for a page's main button, which stays at the foot of the screen.
    static func inReach(@HTMLBuilder button: () -> HTML) -> HTML { Tag.div(.class("in-reach")) { button() } }

    static func addButton(_ label: String, _ address: String) -> HTML {
        inReach {
            Tag.a(.class("button primary"), .href(address)) {
                Icon.plus.html
                label
            }
        }
    }

    static func toggle(_ name: String, isOn: Bool, _ address: String, confirmation: String? = nil) -> HTML {
        Tag.form(.post, .action(address), .data("acts"), .data("confirm", confirmation)) {
            Tag.button(
                .class("switch"), .role("switch"), .aria("checked", "\(isOn)"), .aria("label", name), .name("on"),
                .value("\(!isOn)"))
        }
    }

    /// A form whose text outlives a failure and a reload, and that asks before it is left unsaved.
    static func guardedForm(_ address: String, button: String, @HTMLBuilder fields: () -> HTML) -> HTML {
        Tag.form(.class("stack"), .post, .action(address), .data("acts"), .data("guards", Phrase.unsavedChanges)) {
            Tag.div(.class("banner neutral"), .data("restored"), .flag("hidden")) {
                Tag.p { Phrase.draftRestored }
                Tag.button(.class("button"), .type("button"), .data("discards")) { "Discard" }
            }
            fields()
            Tag.div(.data("problem-slot"))
            inReach { Tag.button(.class("button primary")) { button } }
        }
    }

    /// Filters the page's `Results` as the user types.
    static func searchForm(
        _ prompt: String, text: String?, pause: Duration = .milliseconds(100),
        @HTMLBuilder filters: () -> HTML = { .empty }
    ) -> HTML {
        Tag.form(.class("search-form"), .role("search"), .data("searches", "\(Int(pause / .milliseconds(1)))")) {
            Tag.input(
                .type("search"), .name("q"), .value(text ?? ""), .aria("label", prompt), .placeholder(prompt),
                .attribute("maxlength", "200"), .verbatim)
            filters()
        }
    }
}
