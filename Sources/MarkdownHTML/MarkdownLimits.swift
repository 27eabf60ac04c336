/// The shapes of text for which cmark-gfm's time or output grows with the square of their length.
enum MarkdownLimits {
    private static let size = 1 << 20
    private static let tableColumns = 200
    /// Each closing character at the end of a bare link makes it scan the link again.
    private static let closersInAWord = 200
    /// Each use of a link definition repeats its address.
    private static let repeatedBytes = 1 << 20

    static func areExceeded(by markdown: String) -> Bool {
        guard markdown.utf8.count <= size else { return true }
        var (pipes, closers, brackets, previous) = (0, 0, 0, UInt8(0))
        // A definition's address and title may stand on later lines, so it counts up to the next definition or blank line.
        var (definition, longestDefinition) = (Int?.none, 0)
        for byte in markdown.utf8 {
            definition = definition.map { $0 + 1 }
            switch Unicode.Scalar(byte) {
            case "\n": (pipes, closers, definition) = (0, 0, previous == byte ? nil : definition)
            case " ", "\t": closers = 0
            case "|": pipes += 1
            case ")", ";": closers += 1
            case "[": brackets += 1
            case ":" where previous == UInt8(ascii: "]"): definition = 0
            default: break
            }
            (previous, longestDefinition) = (byte, max(longestDefinition, definition ?? 0))
            if pipes > tableColumns || closers > closersInAWord { return true }
        }
        return longestDefinition * brackets > repeatedBytes
    }
}
