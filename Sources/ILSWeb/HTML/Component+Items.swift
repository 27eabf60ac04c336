import ILSPresentation

/// The cards of a list, and what goes into them.
extension Component {
    static func badge(_ text: String, tone: Tone = .quiet) -> HTML { Tag.span(.class("badge \(tone)")) { text } }

    static func badge(_ state: StateLabel) -> HTML { badge(state.text, tone: state.tone) }

    /// A card with a name and controls on its first line. With a `link`, a tap anywhere else opens that.
    static func item(
        _ title: String, link: String? = nil, @HTMLBuilder controls: () -> HTML,
        @HTMLBuilder details: () -> HTML = { .empty }
    ) -> HTML {
        Tag.div(.class("item"), .role("group"), .aria("label", title)) {
            Tag.div(.class("item-head")) {
                if let link {
                    Tag.a(.class("item-name"), .href(link)) { title }
                } else {
                    Tag.span(.class("item-name")) { title }
                }
                controls()
            }
            details()
        }
    }

    @HTMLBuilder static func blurb(_ text: String?) -> HTML {
        if let text, !text.isEmpty {
            Tag.p(.class("blurb"), .attribute("dir", "auto")) { Wording.oneLine(text, limit: 400) }
        }
    }

    @HTMLBuilder static func caution(_ text: String?, tone: Tone = .warning) -> HTML {
        if let text { Tag.p(.class("caution \(tone)")) { sentence(text) } }
    }

    /// `home-screen.js` shows this in a tab on an iPhone or iPad.
    static var homeScreenSteps: HTML {
        Tag.section(.class("item"), .id("home-screen"), .flag("hidden")) {
            Tag.h2(.class("item-name")) { "Add ILS to your Home Screen" }
            Tag.p(.class("note")) { "On an iPhone or iPad, alerts work only from there." }
            steps(["Tap Share in Safari’s toolbar or menu.", "Tap Add to Home Screen.", "Open ILS from its new icon."])
            Tag.small {
                "It pairs by itself. If it asks for a code, type "
                Tag.code(.data("code"))
                "."
            }
        }
    }

    static func steps(_ steps: [String]) -> HTML {
        Tag.ol(.class("numbered")) { for step in steps { Tag.li { sentence(step) } } }
    }
}
