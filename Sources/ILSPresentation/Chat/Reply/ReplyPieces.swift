/// Cuts a reply into prose and code as it arrives. Only the last piece ever changes, and no piece grows without bound, so
/// drawing a delta costs the same at the end of a long reply as at its start.
struct ReplyPieces: Equatable, Sendable {
    enum Piece: Equatable, Sendable {
        case prose(String)
        case code(CodePiece)
    }

    /// A code block in a list. It stays part of the prose, so that the list stays whole.
    private struct NestedBlock: Equatable {
        let fence: Fence
        /// How many bytes of the prose come before it.
        let start: Int
        var code: CodePiece
    }

    private var settled: [Piece] = []
    private var prose = ""
    private var code: CodePiece?
    private var fence: Fence?
    private var nested: NestedBlock?
    private var isInList = false
    /// The indent of a list item whose long code block was split off. Without its list, the rest of the item would be
    /// parsed as indented code.
    private var strandedIndent = 0
    /// The opening fence of the unclosed code block in the current block quote.
    private var quotedFence: [UInt8]?
    /// The line that has not ended yet.
    private var line: [UInt8] = []
    private var previousLine: [UInt8] = []
    /// The first two lines of the table that is being written.
    private var tableHead: String?
    private var linkDefinitions = ""

    /// The sizes in bytes above which prose is split at the next paragraph, at the next line, and anywhere.
    private static let limits = (paragraph: 3000, line: 8000, any: 16_000)
    private static let codeLineLimit = 200
    /// Every later piece of a table repeats its head. After a longer one than this, the rows go on as text.
    private static let tableHeadLimit = 2000

    init() {}

    /// Splits a complete reply.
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

    /// The current pieces. An incomplete fence is withheld, since it would briefly show as text.
    var pieces: [Piece] {
        if var code, let fence {
            if !fence.mayBeClosed(by: line) { code.add(fence.content(of: line)) }
            return settled + [.code(code)]
        }
        let isHalfAFence = Fence(line) != nil || line.drop { $0 == 0x20 }.allSatisfy { $0 == UInt8(ascii: "`") }
        let text = prose + (isHalfAFence ? "" : unendedProse)
        return text.utf8.allSatisfy { $0 <= 0x20 } ? settled : settled + [.prose(text)]
    }

    private var unendedProse: String {
        let indent = line.prefix(strandedIndent).prefix { $0 == 0x20 }.count
        return nested?.fence.aligned(line) ?? String(decoding: line.dropFirst(indent), as: UTF8.self)
    }

    mutating func append(_ text: String) {
        for byte in text.utf8 where byte != 0x0D {
            let isOverlong = line.count >= Self.limits.any && byte == 0x20 && fence == nil && nested == nil
            // A word without end is cut between two characters, since a browser takes seconds to wrap a megabyte.
            if line.count >= 2 * Self.limits.any, byte & 0xC0 != 0x80, fence == nil, nested == nil { endLine() }
            if byte == 0x0A || isOverlong { endLine() } else { line.append(byte) }
        }
    }

    private mutating func endLine() {
        if code != nil {
            addCodeLine()
        } else if nested != nil {
            addNestedLine()
        } else {
            addProseLine()
        }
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
            code?.earlierSyntax = full.syntax
        }
        code?.add(fence.content(of: line))
    }

    private mutating func addNestedLine() {
        guard let open = nested?.fence else { return }
        // The next item also ends a block that was left open.
        if let marker = ListMarker(line), marker.isNumber, line.first != 0x20 {
            nested = nil
            return addProseLine()
        }
        prose += open.aligned(line) + "\n"
        guard !open.isClosed(by: line) else {
            nested = nil
            return
        }
        nested?.code.add(open.content(of: line))
        if let block = nested, block.code.lineCount >= Self.codeLineLimit || prose.utf8.count >= Self.limits.any {
            takeOut(block)
        }
    }

    /// Moves a nested code block out of the prose, since only a top-level block can be split into pieces.
    private mutating func takeOut(_ block: NestedBlock) {
        prose = String(decoding: prose.utf8.prefix(block.start), as: UTF8.self)
        settle()
        (code, fence, nested) = (block.code, block.fence, nil)
        (isInList, strandedIndent) = (false, block.fence.indent)
    }

    private mutating func addProseLine() {
        let written = line
        if strandedIndent > 0 { unindent() }
        let marker = ListMarker(line)
        let opening = Fence(marker?.blanked(in: line) ?? line)
        noteList(startsItem: marker != nil, opensBlock: opening != nil)
        if let opening, opening.standsAlone && !isInList || strandedIndent > 0 && marker == nil {
            settle()
            (code, fence) = (CodePiece(language: opening.language, firstLine: 1), Fence(written))
            return
        }
        if isPlaceToCut {
            settle()
            prose = quotedFence.map { String(decoding: $0, as: UTF8.self) + "\n" } ?? tableHead ?? ""
        }
        if let opening, isInList {
            let code = CodePiece(language: opening.language, firstLine: 1)
            nested = NestedBlock(fence: opening, start: prose.utf8.count, code: code)
        }
        noteTableAndLinks()
        noteQuotedFence()
        prose += String(decoding: line, as: UTF8.self) + "\n"
    }

    private mutating func unindent() {
        let spaces = line.prefix { $0 == 0x20 }.count
        guard spaces < line.count else { return }
        if spaces < strandedIndent {
            strandedIndent = spaces
            // Only "1." can start a list right under a paragraph.
            if !prose.isEmpty { prose += "\n" }
        }
        line.removeFirst(strandedIndent)
    }

    private mutating func noteList(startsItem: Bool, opensBlock: Bool) {
        if startsItem {
            isInList = true
        } else if let first = line.first, first > 0x20, previousLine.isEmpty || opensBlock {
            isInList = false
        }
    }

    private mutating func noteQuotedFence() {
        guard line.first == UInt8(ascii: ">") else {
            quotedFence = nil
            return
        }
        let unquoted = { (line: [UInt8]) in Array(line.drop(while: "> ".utf8.contains)) }
        if let open = quotedFence.flatMap({ Fence(unquoted($0)) }) {
            if open.isClosed(by: unquoted(line)) { quotedFence = nil }
        } else if Fence(unquoted(line)) != nil {
            // Truncated because every later piece repeats it. A long fence would push each line into its own piece.
            quotedFence = Array(line.prefix(200))
        }
    }

    private var isPlaceToCut: Bool {
        // A link definition renders as nothing, so it would make an empty piece.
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
            let head = previousLine + [0x0A] + line + [0x0A]
            tableHead = head.count <= Self.tableHeadLimit ? String(decoding: head, as: UTF8.self) : ""
        } else if line.first == UInt8(ascii: "["), linkDefinitions.utf8.count + line.count < Self.limits.line,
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
