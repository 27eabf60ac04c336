import Foundation
import ILSPresentation
import MarkdownHTML

/// Markup that is safe to send. Text can become HTML only by being escaped, so escaping cannot be forgotten.
package struct HTML: Equatable, Sendable {
    package let source: String

    static let empty = HTML(trusted: "")

    fileprivate init(trusted source: String) { self.source = source }

    /// Only for constants, which the type enforces.
    init(constant: StaticString) { source = constant.description }

    package init(text: String) {
        var escaped: [UInt8] = []
        escaped.reserveCapacity(text.utf8.count)
        for byte in text.utf8 {
            switch Unicode.Scalar(byte) {
            case "&": escaped += "&amp;".utf8
            case "<": escaped += "&lt;".utf8
            case ">": escaped += "&gt;".utf8
            case "\"": escaped += "&quot;".utf8
            default: escaped.append(byte)
            }
        }
        source = String(decoding: escaped, as: UTF8.self)
    }

    /// Renders Markdown, then makes scrollable elements focusable, labels task checkboxes, and aligns bullets with the
    /// text direction. Replacing tags as text is safe, since all of them come from the renderer.
    init(markdown: String) {
        let html = MarkdownHTML.render(markdown) { CodePiece(block: $0, info: $1).html.source }
        source = Self.markingWordyCells(in: html)
            .replacing("<pre>", with: #"<pre tabindex="0">"#)
            .replacing("<table>", with: #"<table tabindex="0" dir="auto">"#)
            .replacing("<ul>", with: #"<ul dir="auto">"#)
            .replacing("<ol", with: #"<ol dir="auto""#)
            .replacing("<blockquote>", with: #"<blockquote dir="auto">"#)
            .replacing("<input ", with: #"<input aria-label="Done" "#)
    }

    /// A style sheet cannot tell a cell of prose from one that holds a number.
    private static func markingWordyCells(in html: String) -> String {
        let parts = html.components(separatedBy: "<td")
        let cells = parts.dropFirst().map { cell in
            let words = cell.utf8.prefix { $0 != 0x0A }.count { $0 == 0x20 } + 1
            return (words >= 5 ? #"<td class="wordy""# : "<td") + cell
        }
        return (parts.prefix(1) + cells).joined()
    }

    init(@HTMLBuilder _ content: () -> HTML) { self = content() }
}

@resultBuilder
enum HTMLBuilder {
    static func buildExpression(_ html: HTML) -> HTML { html }
    static func buildExpression(_ text: String) -> HTML { HTML(text: text) }
    static func buildBlock(_ parts: HTML...) -> HTML { buildArray(parts) }
    static func buildOptional(_ html: HTML?) -> HTML { html ?? .empty }
    static func buildEither(first html: HTML) -> HTML { html }
    static func buildEither(second html: HTML) -> HTML { html }
    static func buildArray(_ parts: [HTML]) -> HTML { HTML(trusted: parts.map(\.source).joined()) }
}

/// An element. Call one with its attributes and its content: `Tag.p(.class("note")) { text }`.
enum Tag: String {
    case html, head, body, title, meta, link, script
    case a, button, code, dd, details, dialog, div, dl, dt, fieldset, footer, form, h1, h2, header, img, input, kbd
    case label, legend, li, main, mark, nav, ol, option, p, pre, progress, section, select, small, span, strong, summary
    case figure, figcaption, iframe, textarea, ul
    case svg, rect

    func callAsFunction(_ attributes: Attribute..., @HTMLBuilder content: () -> HTML = { .empty }) -> HTML {
        let start = "<" + rawValue + attributes.map(\.source).joined() + ">"
        if [.meta, .link, .input, .img].contains(self) { return HTML(trusted: start) }
        // Browsers drop a line break that comes first in these two, so one is added for them to drop.
        let padding = [.pre, .textarea].contains(self) ? "\n" : ""
        return HTML(trusted: start + padding + content().source + "</\(rawValue)>")
    }
}

/// Names are constants and values are escaped. A nil value leaves the attribute out.
struct Attribute {
    fileprivate let source: String

    private init(_ name: String, _ value: String?) {
        source = value.map { " \(name)=\"\(HTML(text: $0).source)\"" } ?? ""
    }

    static func attribute(_ name: StaticString, _ value: String?) -> Self { Self("\(name)", value) }
    static func flag(_ name: StaticString, _ isSet: Bool = true) -> Self { Self("\(name)", isSet ? "" : nil) }
    static func data(_ name: StaticString, _ value: String? = "") -> Self { Self("data-\(name)", value) }
    static func aria(_ name: StaticString, _ value: String?) -> Self { Self("aria-\(name)", value) }

    static func `class`(_ value: String) -> Self { Self("class", value) }
    static func id(_ value: String) -> Self { Self("id", value) }
    static func href(_ value: String) -> Self { Self("href", value) }
    static func name(_ value: String) -> Self { Self("name", value) }
    static func value(_ value: String) -> Self { Self("value", value) }
    static func type(_ value: String) -> Self { Self("type", value) }
    static func role(_ value: String) -> Self { Self("role", value) }
    static func placeholder(_ value: String) -> Self { Self("placeholder", value) }
    static func action(_ value: String) -> Self { Self("action", value) }
    static var post: Self { Self("method", "post") }

    /// Keeps a phone's keyboard from "correcting" paths and codes.
    static var verbatim: Self {
        Self(source: #" autocapitalize="off" autocorrect="off" autocomplete="off" spellcheck="false""#)
    }

    private init(source: String) { self.source = source }
}
