/// A strict JSON parser that records the position of each value, which Foundation's parsers do not.
struct JSONParser {
    private static let depthLimit = 128
    private let bytes: [UInt8]
    private var position: Int

    static func parse(_ bytes: [UInt8]) throws(TextProblem) -> JSONNode {
        var parser = JSONParser(bytes: bytes, position: bytes.starts(with: TextEncoding.byteOrderMark) ? 3 : 0)
        guard !TextEncoding.isUTF16(bytes) else { throw parser.problem("The file is UTF-16. Save it as UTF-8.") }
        let root = try parser.value(depth: 0)
        parser.skipSpace()
        guard parser.next == nil else { throw parser.unexpected("the end of the text") }
        return root
    }

    private var next: Unicode.Scalar? { position < bytes.count ? Unicode.Scalar(bytes[position]) : nil }

    private mutating func value(depth: Int) throws(TextProblem) -> JSONNode {
        skipSpace()
        guard depth < Self.depthLimit else { throw problem("This is nested deeper than \(Self.depthLimit) levels.") }
        let start = position
        var node: JSONNode
        switch next {
        case "{": node = try container(.object, closedBy: "}", depth: depth)
        case "[": node = try container(.array, closedBy: "]", depth: depth)
        case "\"": node = .string(try string())
        case "t": node = try word("true", .bool)
        case "f": node = try word("false", .bool)
        case "n": node = try word("null", .null)
        default: node = try number()
        }
        node.range = start..<position
        return node
    }

    private mutating func container(
        _ kind: JSONNode.Kind, closedBy end: Unicode.Scalar, depth: Int
    ) throws(TextProblem) -> JSONNode {
        var node = JSONNode(kind: kind)
        position += 1
        skipSpace()
        while !take(end) {
            if !node.children.isEmpty { try comma(before: end) }
            node.children.append(kind == .object ? try member(depth: depth + 1) : try value(depth: depth + 1))
            skipSpace()
        }
        return node
    }

    private mutating func comma(before end: Unicode.Scalar) throws(TextProblem) {
        let place = position
        guard take(",") else { throw unexpected("a comma or \(end)") }
        skipSpace()
        if next == end { throw TextProblem("JSON allows no comma before \(end).", at: place, in: bytes) }
    }

    private mutating func member(depth: Int) throws(TextProblem) -> JSONNode {
        guard next == "\"" else { throw unexpected("a name in straight double quotes") }
        let start = position
        let key = try string()
        skipSpace()
        guard take(":") else { throw unexpected("a colon") }
        var node = try value(depth: depth)
        (node.key, node.keyStart) = (key, start)
        return node
    }

    private mutating func string() throws(TextProblem) -> String {
        let start = position
        position += 1
        while !take("\"") {
            guard let next, next != "\n", next != "\r" else { throw problem("The closing quote is missing.") }
            guard next >= " " else { throw problem("A tab or control character must be escaped, as in \\t.") }
            position += 1
            if next == "\\" { try escape() }
        }
        return JSONNode.unquoted(bytes[start..<position])
    }

    private mutating func escape() throws(TextProblem) {
        if let next, "\"\\/bfnrt".unicodeScalars.contains(next) {
            position += 1
            return
        }
        let digits = bytes[position...].dropFirst().prefix(4).filter { Unicode.Scalar($0).properties.isASCIIHexDigit }
        guard next == "u", digits.count == 4 else { throw problem("This is no escape. Write a backslash as \\\\.") }
    }

    private mutating func word(_ word: String, _ kind: JSONNode.Kind) throws(TextProblem) -> JSONNode {
        guard bytes[position...].starts(with: word.utf8) else { throw unexpected("a value") }
        position += word.utf8.count
        return JSONNode(kind: kind, scalar: word)
    }

    private mutating func number() throws(TextProblem) -> JSONNode {
        let start = position
        let isNegative = take("-")
        if !take("0") { try digits(expecting: isNegative ? "a digit" : "a value") }
        if take(".") { try digits(expecting: "a digit") }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits(expecting: "a digit")
        }
        return JSONNode(kind: .number, scalar: String(decoding: bytes[start..<position], as: UTF8.self))
    }

    private mutating func digits(expecting what: String) throws(TextProblem) {
        let start = position
        while let next, next >= "0", next <= "9" { position += 1 }
        guard position > start else { throw unexpected(what) }
    }

    private mutating func take(_ character: Unicode.Scalar) -> Bool {
        guard next == character else { return false }
        position += 1
        return true
    }

    private mutating func skipSpace() {
        while position < bytes.count, TextEncoding.isSpace(bytes[position]) { position += 1 }
    }

    private func unexpected(_ wanted: String) -> TextProblem {
        if next == "/" { return problem("JSON allows no comments.") }
        return problem(next == nil ? "The text ends where \(wanted) should be." : "Expected \(wanted).")
    }

    private func problem(_ message: String) -> TextProblem { TextProblem(message, at: position, in: bytes) }
}
