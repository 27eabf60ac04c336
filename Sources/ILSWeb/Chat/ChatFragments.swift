import HTTPServer
import ILSAPI
import ILSPresentation
import ILSServices
import ILSShared

/// What the chat's scripts fetch as the user types and scrolls.
struct ChatFragments {
    private struct Code: Decodable {
        let language: String
        /// The lines above, which may open a string or a comment.
        let before: String
        let text: String
    }

    let services: Services

    /// For the `text` before the caret, or without it the palette, or one `group` of that.
    func suggestions(_ call: Call) async throws -> HTTPResponse {
        let completion = call.text("text").map(Completion.init(atEndOf:)) ?? .command("")
        let found: [Suggestion] =
            switch completion {
            case .file(let typed): Suggestion.files(try await services.chat.files(matching: typed, in: call.id))
            case .command(let typed):
                try await palette(matching: typed, only: call.text("group").flatMap(Suggestion.Group.init), for: call)
            case nil: []
            }
        return .html(ComposerHTML.list(of: found, replacing: call.text("text") == nil ? 0 : completion?.length ?? 0))
    }

    /// The text with its parts marked, or nothing if it cannot be coloured.
    func colours(_ call: Call) async throws -> HTTPResponse {
        let code: Code = try RequestJSON.decode(call.request.body)
        guard await services.highlighter.isInstalled else {
            throw APIError(.unavailable, "Install chroma on the server for colours.")
        }
        var wanted = code.before.unicodeScalars.count..<(code.before + code.text).unicodeScalars.count
        let tokens =
            await services.highlighter.tokens(of: code.before + code.text + "\n", language: code.language) ?? []
        let parts = tokens.map { token in
            let scalars = Array(token.value.unicodeScalars)
            defer { wanted = wanted.lowerBound - scalars.count..<wanted.upperBound - scalars.count }
            return (
                text: String(String.UnicodeScalarView(scalars[wanted.clamped(to: scalars.indices)])),
                style: Self.style(of: token.type)
            )
        }
        return .html(
            HTML {
                for part in parts where !part.text.isEmpty {
                    if let style = part.style { Tag.span(.class(style)) { part.text } } else { part.text }
                }
            })
    }

    private func palette(matching typed: String, only group: Suggestion.Group?, for call: Call) async throws
        -> [Suggestion]
    {
        let session = try await services.sessions.session(call.id)
        // Another model or mode may be the very cure for a process that will not start.
        async let commands = group == nil ? try? await services.chat.commands(in: session.id) : nil
        async let models = group == .modes ? nil : try? await services.claude.models()
        let all = await Suggestion.palette(
            matching: typed, commands: commands ?? [], models: models ?? [], session: session,
            allowsBypass: services.settings.allowsBypass)
        return all.filter { $0.group == group ?? $0.group }
    }

    private static func style(of type: String) -> String? {
        let styles: KeyValuePairs = [
            "Comment": "c", "Keyword": "k", "OperatorWord": "k", "LiteralString": "s", "Literal": "n",
            "NameFunction": "f",
            "NameClass": "t", "NameBuiltin": "t", "NameTag": "k", "NameAttribute": "f", "NameDecorator": "f",
            "NameVariable": "t",
            "GenericInserted": "s", "GenericDeleted": "d", "GenericHeading": "f", "GenericSubheading": "f",
        ]
        return styles.first { type.hasPrefix($0.key) }?.value
    }
}
