/// A fenced code block, or one chunk of a long one.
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

    /// For a later piece, the language that was detected at the start of the block.
    var earlierSyntax: String?

    /// The language for syntax highlighting, either named by the fence or detected.
    public var syntax: String? { language ?? (isFirst ? Syntax.of(text) : earlierSyntax) }
    public var isFirst: Bool { firstLine == 1 }
    public var label: String { language ?? "text" }
    public var lineNumbers: String { (firstLine..<firstLine + lineCount).map(String.init).joined(separator: "\n") }

    mutating func add(_ line: String) {
        text += lineCount == 0 ? line : "\n" + line
        lineCount += 1
    }
}

extension CodePiece {
    /// The highlighters know languages by their files' extensions too.
    public static func language(ofFile name: String) -> String? {
        let ending = name.split(separator: ".").last.map { $0.lowercased() }
        return ending.flatMap { $0.count <= 12 && $0.allSatisfy { $0.isLetter || $0.isNumber } ? $0 : nil }
    }

    /// A whole block that a Markdown renderer found, in a list, a quote or a plan.
    public init(block: String, info: String?) {
        self.init(language: Fence.language(in: Array((info ?? "").utf8)[...]), firstLine: 1)
        text = String(decoding: block.utf8.dropLast(block.utf8.last == 0x0A ? 1 : 0), as: UTF8.self)
        lineCount = text.utf8.count { $0 == 0x0A } + 1
        isGrowing = false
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
