/// Cuts a reply into prose and code as it arrives. Only the last piece ever changes, and no piece grows without bound, so
/// drawing a delta costs the same at the end of a long reply as at its start.
struct ReplyPieces: Equatable, Sendable {
    enum Piece: Equatable, Sendable {
        case prose(String)
        case code(CodePiece)
    }

    private var settled: [Piece] = []
    private var prose = ""
    private var code: CodePiece?
    private var fence: Fence?
    /// The line that has not ended yet.
    private var line: [UInt8] = []
    private var previousLine: [UInt8] = []
    /// The first two lines of the table that is being written.
    private var tableHead: String?
    private var linkDefinitions = ""

    /// In bytes: from where prose is cut at the next paragraph, at the next line, and anywhere.
    private static let limits = (paragraph: 3000, line: 8000, any: 16_000)
    private static let codeLineLimit = 200

    init() {}

    /// For a reply that is whole.
    static func of(_ text: String) -> [Piece] {
        var reply = ReplyPieces()
        reply.append(text)
        if !reply.line.isEmpty { reply.endLine() }
        reply.settle()
        // A link may be defined far from where it is used.
        guard !reply.linkDefinitions.isEmpty, reply.settled.count > 1 else { return reply.settled }
        return reply.settled.map {
            if case .prose(let text) = $0 { .prose(text + "\n\n" + reply.linkDefinitions) } else { $0 }
        }
    }

    /// As they stand. Half a fence is held back, since it would show as text for a moment.
    var pieces: [Piece] {
        if var code, let fence {
            if !fence.mayBeClosed(by: line) { code.add(fence.content(of: line)) }
            return settled + [.code(code)]
        }
        let isHalfAFence = Fence(line) != nil || line.drop { $0 == 0x20 }.allSatisfy { $0 == UInt8(ascii: "`") }
        let text = prose + (isHalfAFence ? "" : String(decoding: line, as: UTF8.self))
        return text.utf8.allSatisfy { $0 <= 0x20 } ? settled : settled + [.prose(text)]
    }

    mutating func append(_ text: String) {
        for byte in text.utf8 where byte != 0x0D {
            let isOverlong = line.count >= Self.limits.any && byte == 0x20 && fence == nil
            if byte == 0x0A || isOverlong { endLine() } else { line.append(byte) }
        }
    }

    private mutating func endLine() {
        if code != nil { addCodeLine() } else { addProseLine() }
        swap(&previousLine, &line)
        line.removeAll(keepingCapacity: true)
    }

    private mutating func addCodeLine() {
        guard let fence, !fence.isClosed(by: line) else {
            self.fence = nil
            return settle()
        }
        if let full = code, full.lineCount >= Self.codeLineLimit || full.text.utf8.count >= Self.limits.any {
            code?.isLast = false
            settle()
            code = CodePiece(language: full.language, firstLine: full.firstLine + full.lineCount)
        }
        code?.add(fence.content(of: line))
    }

    private mutating func addProseLine() {
        if let open = fence {
            if open.isClosed(by: line) { fence = nil }
        } else if let opening = Fence(line) {
            fence = opening
            if opening.standsAlone {
                settle()
                code = CodePiece(language: opening.language, firstLine: 1)
                return
            }
        } else {
            if isPlaceToCut {
                settle()
                prose = tableHead ?? ""
            }
            noteTableAndLinks()
        }
        prose += String(decoding: line, as: UTF8.self) + "\n"
    }

    private var isPlaceToCut: Bool {
        // A definition of a link shows nothing, so it would make an empty piece.
        guard let first = line.first, first > 0x20, first != UInt8(ascii: "[") || !previousLine.isEmpty else {
            return false
        }
        // A list that is cut in two would be numbered afresh if its items all say "1.".
        let startsParagraph = previousLine.isEmpty && !(0x30...0x39).contains(first)
        return prose.utf8.count >= (startsParagraph ? Self.limits.paragraph : Self.limits.line)
    }

    private mutating func noteTableAndLinks() {
        if line.isEmpty {
            tableHead = nil
        } else if tableHead == nil, line.contains(UInt8(ascii: "|")), line.allSatisfy("|-: ".utf8.contains) {
            tableHead = String(decoding: previousLine + [0x0A] + line + [0x0A], as: UTF8.self)
        } else if line.first == UInt8(ascii: "["), linkDefinitions.utf8.count < Self.limits.line,
            case let text = String(decoding: line, as: UTF8.self),
            text.wholeMatch(of: /\[[^\]]+\]: *\S+( +".*")? */) != nil
        {
            linkDefinitions += text + "\n"
        }
    }

    private mutating func settle() {
        if var piece = code.take() {
            piece.isGrowing = false
            settled.append(.code(piece))
        } else if prose.utf8.contains(where: { $0 > 0x20 }) {
            settled.append(.prose(String(prose.dropLast())))
        }
        prose = ""
    }
}
