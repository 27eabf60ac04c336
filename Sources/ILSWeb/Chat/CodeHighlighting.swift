import HTTPServer
import ILSGate
import ILSMachine
import ILSShared

/// Syntax highlighting for a piece of code. `code.js` requests it when the code scrolls into view.
struct CodeHighlighting {
    private struct Code: Decodable {
        let language: String
        /// The lines above, which may open a string or a comment.
        let before: String
        let text: String
    }

    /// The class in `code.css` for each of chroma's token types. The first prefix that fits counts.
    private static let styles: KeyValuePairs = [
        "Comment": "c",
        "Keyword": "k", "OperatorWord": "k", "NameTag": "k",
        "LiteralString": "s", "GenericInserted": "s",
        "Literal": "n",
        "NameFunction": "f", "NameAttribute": "f", "NameDecorator": "f",
        "GenericHeading": "f", "GenericSubheading": "f",
        "NameClass": "t", "NameBuiltin": "t", "NameVariable": "t",
        "GenericDeleted": "d",
    ]

    let highlighter: Highlighter

    /// Answers with nothing if the code cannot be coloured.
    func show(_ call: Call) async throws -> HTTPResponse {
        let code: Code = try RequestJSON.decode(call.request.body)
        guard await highlighter.isInstalled else {
            throw APIError(.unavailable, "Install chroma on the server for colours.")
        }
        let whole = code.before + code.text
        let tokens = await highlighter.tokens(of: whole + "\n", language: code.language) ?? []
        var (toSkip, toShow) = (code.before.unicodeScalars.count, code.text.unicodeScalars.count)
        var parts: [HTML] = []
        for token in tokens {
            let shown = token.value.unicodeScalars.dropFirst(toSkip).prefix(toShow)
            toSkip = max(0, toSkip - token.value.unicodeScalars.count)
            toShow -= shown.count
            if !shown.isEmpty { parts.append(marked(String(shown), as: token.type)) }
        }
        return .html(HTML { for part in parts { part } })
    }

    static func style(of type: String) -> String? { styles.first { type.hasPrefix($0.key) }?.value }

    private func marked(_ text: String, as type: String) -> HTML {
        guard let style = Self.style(of: type) else { return HTML(text: text) }
        return Tag.span(.class(style)) { text }
    }
}
