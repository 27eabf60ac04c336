import ILSPresentation

extension ApprovalCard {
    var html: HTML {
        Tag.form(
            .class(isRenewed ? "approval renewed" : "approval"), .data("request", requestID),
            .data("revision", revision), .aria("label", title)
        ) {
            Tag.h2 { title }
            notes.html
            switch subject {
            case .fields(let fields, let diff):
                fields.html
                diff.html
            case .plan(let markdown): Tag.div(.class("markdown")) { HTML(markdown: markdown) }
            case .link(let url):
                Tag.p { Tag.code { url.absoluteString } }
                Tag.a(
                    .class("button"), .href(url.absoluteString), .attribute("target", "_blank"),
                    .attribute("rel", "noopener noreferrer")
                ) { "Open \(url.host ?? "")" }
            case .questions(let questions):
                for (index, question) in questions.enumerated() { html(of: question, index) }
            }
            if !modes.isEmpty {
                Component.field(Phrase.afterApproval) {
                    Tag.select(.name("mode")) { for mode in modes { Tag.option(.value(mode.rawValue)) { mode.label } } }
                }
            }
            if let reminder { Tag.p(.class("reminder")) { reminder } }
            if takesReason {
                Tag.input(
                    .name("reason"), .aria("label", "Reason"), .placeholder(reasonLabel),
                    .attribute("autocomplete", "off"))
            }
            // Not submit buttons: Enter in a text field must never approve anything.
            Tag.div(.class("choices")) {
                Tag.button(.type("button"), .class("button"), .data("decision", "deny")) { denyLabel }
                if canBeAllowed {
                    Tag.button(.type("button"), .class("button primary"), .data("decision", "allow")) { allowLabel }
                }
            }
            if let always {
                Tag.div(.class("always")) {
                    Tag.button(.type("button"), .class("button"), .data("decision", "allowAlways")) {
                        Phrase.alwaysAllow
                    }
                    Tag.small { always }
                }
            }
        }
    }

    private func html(of question: Question, _ index: Int) -> HTML {
        Tag.fieldset(.data("question", question.text), .data("optional", question.isOptional ? "" : nil)) {
            Tag.legend { question.title }
            for option in question.options {
                Tag.label(.class("option")) {
                    Tag.input(
                        .type(question.allowsSeveral ? "checkbox" : "radio"), .name("q\(index)"), .value(option.label))
                    Tag.span {
                        option.title
                        if let description = option.description { Tag.small { description } }
                        if let preview = option.preview { Tag.pre { preview } }
                    }
                }
            }
            if let label = question.typedLabel {
                Tag.input(.type("text"), .aria("label", label), .placeholder(question.options.isEmpty ? "" : label))
            }
        }
    }
}
