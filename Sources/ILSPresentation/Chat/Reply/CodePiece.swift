/// A fenced code block, or a stretch of a long one.
public struct CodePiece: Equatable, Sendable {
    public let language: String?
    /// The number of its first line within the block, from 1.
    public let firstLine: Int
    public internal(set) var text = ""
    public internal(set) var lineCount = 0
    /// False if the block goes on in the next piece.
    public internal(set) var isLast = true
    /// Whether more may yet be added to it.
    public internal(set) var isGrowing = true

    public var isFirst: Bool { firstLine == 1 }
    public var label: String { language ?? "text" }
    public var lineNumbers: String { (firstLine..<firstLine + lineCount).map(String.init).joined(separator: "\n") }

    mutating func add(_ line: String) {
        text += lineCount == 0 ? line : "\n" + line
        lineCount += 1
    }
}

extension [TimelineRow] {
    /// All of the code block that begins in a row.
    public func code(startingAt rowID: String) -> String {
        var texts: [String] = []
        for row in drop(while: { $0.id != rowID }) {
            guard case .code(let piece) = row.content else { break }
            texts.append(piece.text)
            if piece.isLast { break }
        }
        return texts.joined(separator: "\n")
    }
}
