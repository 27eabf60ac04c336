import ILSPresentation

/// Small parts that several pages use.
enum Component {
    static func sentence(_ text: String) -> HTML {
        HTML {
            for piece in Wording.pieces(of: text) {
                if piece.isCode { Tag.code { piece.text } } else { piece.text }
            }
        }
    }

    static func banner(_ text: String, tone: Tone, @HTMLBuilder action: () -> HTML = { .empty }) -> HTML {
        Tag.div(.class("banner \(tone)"), .role(tone == .error ? "alert" : "status")) {
            Tag.p { sentence(text) }
            action()
        }
    }

    static func empty(_ note: EmptyNote) -> HTML {
        Tag.div(.class("empty")) {
            Tag.h2 { note.title }
            Tag.p { note.advice }
        }
    }

    static func field(_ label: String, hint: String? = nil, @HTMLBuilder control: () -> HTML) -> HTML {
        Tag.div(.class("field")) {
            Tag.label {
                Tag.span { label }
                control()
            }
            if let hint { Tag.small { sentence(hint) } }
        }
    }

    /// A button that posts to an address. With `confirmation`, it asks first.
    static func postButton(_ label: String, to address: String, style: String = "", confirmation: String? = nil) -> HTML
    {
        Tag.form(.post, .action(address), .data("confirm", confirmation)) {
            Tag.button(.class("button \(style)")) { label }
        }
    }

    static func newSessionButton() -> HTML {
        Tag.a(.class("button primary"), .href("/sessions/new")) {
            Icon.plus.html
            "New session"
        }
    }
}
