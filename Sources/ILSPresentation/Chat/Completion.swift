/// What is being typed at the end of a text, if it can be completed.
public enum Completion: Hashable, Sendable {
    case command(String)
    case file(String)

    public init?(atEndOf text: String) {
        let word = String(text.reversed().prefix { !$0.isWhitespace }.reversed())
        if word.hasPrefix("@") {
            self = .file(String(word.dropFirst()))
        } else if word.hasPrefix("/"), word == text, !word.dropFirst().contains("/") {
            self = .command(String(word.dropFirst()))
        } else {
            return nil
        }
    }

    /// The number of UTF-16 units that a chosen suggestion replaces.
    public var length: Int {
        switch self {
        case .command(let typed), .file(let typed): typed.utf16.count + 1
        }
    }
}
