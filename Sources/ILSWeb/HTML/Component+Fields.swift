import ILSPresentation

/// The fields of forms.
extension Component {
    static func field(_ label: String, hint: String? = nil, @HTMLBuilder control: () -> HTML) -> HTML {
        Tag.div(.class("field")) {
            Tag.label {
                Tag.span { label }
                control()
            }
            if let hint { Tag.small { sentence(hint) } }
        }
    }

    static func choice(_ label: String, hint: String, name: String, isOn: Bool) -> HTML {
        Tag.label(.class("option")) {
            Tag.input(.type("checkbox"), .name(name), .flag("checked", isOn))
            Tag.span {
                label
                Tag.small { hint }
            }
        }
    }

    static func select(_ name: String, _ choices: [Choice], chosen: String) -> HTML {
        Tag.select(.name(name), .attribute("autocomplete", "off")) { options(choices, chosen: chosen) }
    }

    @HTMLBuilder static func options(_ choices: [Choice], chosen: String) -> HTML {
        for choice in choices {
            Tag.option(.value(choice.id), .flag("selected", choice.id == chosen)) { choice.label }
        }
    }

    static func segments(
        _ label: String, name: String, _ choices: [Choice], chosen: String, style: String = "segments"
    ) -> HTML {
        Tag.div(.class(style), .role("radiogroup"), .aria("label", label)) {
            for choice in choices {
                Tag.label {
                    Tag.input(.type("radio"), .name(name), .value(choice.id), .flag("checked", choice.id == chosen))
                    choice.label
                }
            }
        }
    }

    /// With a `fileName`, `editor.js` colours the text by that name's extension.
    static func codeField(
        _ label: String, name: String, text: String, rows: Int, hint: String? = nil, fileName: String? = nil
    ) -> HTML {
        field(label, hint: hint) {
            Tag.textarea(
                .class("editor"), .name(name), .attribute("rows", "\(rows)"), .verbatim,
                .data("language", fileName.flatMap(CodePiece.language(ofFile:)))
            ) { text }
        }
    }
}
