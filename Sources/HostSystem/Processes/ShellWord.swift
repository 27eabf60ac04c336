/// Quotes text so that a shell reads it as one literal word.
package enum ShellWord {
    /// What stands for a single quote between single quotes.
    package static let escapedQuote = #"'\''"#

    package static func escapingQuotes(_ text: String) -> String {
        // Escape by scalar, since Swift treats a quote and a following combining mark as one character.
        text.unicodeScalars.map { $0 == "'" ? escapedQuote : String($0) }.joined()
    }

    /// For a command that a person reads, so a plain path stays bare.
    package static func quotedIfNeeded(_ text: String) -> String {
        let isPlain = text.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || "/._-".contains($0)) }
        return isPlain ? text : "'\(escapingQuotes(text))'"
    }
}
