import Foundation

/// What Claude is told about a command that the user ran with `!`. It is the text of a message that waits for the
/// user's next one, and starts no turn itself.
package struct ShellRecord: Equatable, Sendable {
    package let command: String
    package let output: String
    /// Nil if it was stopped.
    package let exitCode: Int?

    private static let (opening, closing) = ("\n\n<bash-stdout>", "</bash-stdout>")
    private static let (codeOpening, codeClosing) = ("<bash-exit-code>", "</bash-exit-code>")
    private static let entities = [("&", "&amp;"), ("<", "&lt;"), ("@", "&#64;")]

    package init(command: String, output: String, exitCode: Int?) {
        (self.command, self.output, self.exitCode) = (command, output, exitCode)
    }

    package init?(_ text: String) {
        guard text.hasPrefix("! "), let start = text.range(of: Self.opening),
            let end = text.range(of: Self.closing, options: .backwards), start.upperBound <= end.lowerBound
        else { return nil }
        command = String(text[..<start.lowerBound].dropFirst(2))
        output = Self.entities.reversed().reduce(String(text[start.upperBound..<end.lowerBound])) {
            $0.replacing($1.1, with: $1.0)
        }
        exitCode = Int(text[end.upperBound...].dropFirst(Self.codeOpening.count).dropLast(Self.codeClosing.count))
    }

    /// The output cannot close its tag, or mention a file, which Claude Code would attach.
    package var text: String {
        let ending = exitCode.map { "\(Self.codeOpening)\($0)\(Self.codeClosing)" } ?? ""
        let escaped = Self.entities.reduce(output) { $0.replacing($1.0, with: $1.1) }
        return "! \(command)\(Self.opening)\(escaped)\(Self.closing)\(ending)"
    }
}
