import Foundation

/// What Claude is told about a command that the user ran with `!`. It is the text of a message that starts no turn.
package struct ShellRecord: Equatable, Sendable {
    package let command: String
    package let output: String
    /// Nil if it was stopped.
    package let exitCode: Int?

    private static let (opening, closing) = ("\n\n<bash-stdout>", "</bash-stdout>")
    private static let (codeOpening, codeClosing) = ("<bash-exit-code>", "</bash-exit-code>")

    package init(command: String, output: String, exitCode: Int?) {
        (self.command, self.output, self.exitCode) = (command, output, exitCode)
    }

    init?(_ text: String) {
        guard text.hasPrefix("! "), let start = text.range(of: Self.opening),
            let end = text.range(of: Self.closing, options: .backwards), start.upperBound <= end.lowerBound
        else { return nil }
        command = String(text[..<start.lowerBound].dropFirst(2))
        output = String(text[start.upperBound..<end.lowerBound]).replacing("&lt;", with: "<").replacing(
            "&#64;", with: "@")
        exitCode = Int(text[end.upperBound...].dropFirst(Self.codeOpening.count).dropLast(Self.codeClosing.count))
    }

    /// The output cannot close its tag, or mention a file, which Claude Code would attach.
    package var text: String {
        let ending = exitCode.map { "\(Self.codeOpening)\($0)\(Self.codeClosing)" } ?? ""
        let escaped = output.replacing("<", with: "&lt;").replacing("@", with: "&#64;")
        return "! \(command)\(Self.opening)\(escaped)\(Self.closing)\(ending)"
    }
}
