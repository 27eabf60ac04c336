import HTTPServer
import ILSPresentation
import ILSShared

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

    static func banner(_ problem: APIError) -> HTML { banner(problem.reason, tone: .error) }

    static func sectionTitle(_ title: String, id: String? = nil) -> HTML {
        Tag.h2(.class("section-title"), .attribute("id", id)) { title }
    }

    static func iconLink(_ icon: Icon, _ label: String, to address: String) -> HTML {
        Tag.a(.class("icon-button"), .href(address), .aria("label", label)) { icon.html }
    }

    static func empty(_ note: EmptyNote) -> HTML {
        Tag.div(.class("empty")) {
            Tag.h2 { note.title }
            Tag.p { note.advice }
        }
    }

    static func newSessionButton(in folder: String? = nil) -> HTML {
        Tag.a(.class("button primary"), .href(address("/sessions/new", ["path": folder]))) {
            Icon.plus.html
            folder == nil ? Phrase.newSession : Phrase.newSessionHere
        }
    }

    /// Links of which one is the page being shown.
    static func tabs(_ label: String, _ links: [(label: String, address: String, isCurrent: Bool)]) -> HTML {
        Tag.nav(.class("tabs"), .aria("label", label)) {
            for link in links {
                Tag.a(.href(link.address), .aria("current", link.isCurrent ? "page" : nil)) { link.label }
            }
        }
    }

    /// Leads to the same page with its secrets shown, or masked again.
    static func secretsLink(path: String, query: [String: String]) -> HTML {
        let reveals = query["reveal"] == "true"
        var fields = query
        fields["reveal"] = reveals ? nil : "true"
        let link = fields.map { "\(PercentEncoding.encode($0))=\(PercentEncoding.encode($1))" }.sorted().joined(
            separator: "&")
        return Tag.a(.class("button secrets"), .href("\(path)?\(link)")) {
            reveals ? Phrase.hideSecrets : Phrase.showSecrets
        }
    }

    static func menu(_ label: String, @HTMLBuilder items: () -> HTML) -> HTML {
        Tag.details(.class("menu")) {
            Tag.summary(.class("icon-button"), .role("button"), .aria("label", label)) { Icon.more.html }
            Tag.div(.class("menu-items")) { items() }
        }
    }

    static func facts(_ facts: [(label: String, value: String)]) -> HTML {
        Tag.dl(.class("facts")) {
            for fact in facts {
                Tag.dt { fact.label }
                Tag.dd { fact.value }
            }
        }
    }
}
