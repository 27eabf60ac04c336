import Foundation
import HostSystem
import ILSCore
import ILSShared

/// Tokenizes source code for syntax highlighting, with the `chroma` program.
package struct Highlighter: Sendable {
    package struct Token: Decodable, Sendable {
        /// Such as `KeywordType` or `LiteralStringDouble`.
        package let type: String
        package let value: String
    }

    let settings: ServiceSettings
    /// Serializes runs, so that a page full of code does not start dozens of processes at once.
    private let turns = AsyncLock()

    private static let sizeLimit = 200_000

    init(settings: ServiceSettings) { self.settings = settings }

    package var isInstalled: Bool {
        get async { await settings.command("chroma", [], in: "/") != nil }
    }

    /// Nil if the language is not known, or the text is too much for it.
    package func tokens(of code: String, language: String) async -> [Token]? {
        // Newer versions of `chroma` treat a language name with a slash or a dot as a file to load.
        guard code.utf8.count <= Self.sizeLimit, language.wholeMatch(of: /[A-Za-z0-9][A-Za-z0-9+#-]{0,30}/) != nil
        else { return nil }
        for choice in ["--lexer=\(language.lowercased())", "--filename=code.\(language.lowercased())"] {
            guard let command = await settings.command("chroma", ["--json", "--fail", choice], in: "/") else {
                return nil
            }
            let outcome = try? await turns.withLock {
                try await command.run(input: Array(code.utf8), timeout: .seconds(3))
            }
            guard let outcome, outcome.exit.status >= 0 else { return nil }
            if outcome.exit.status == 0 {
                return try? JSONDecoder().decode([Token].self, from: Data(outcome.output.utf8))
            }
        }
        return nil
    }
}
