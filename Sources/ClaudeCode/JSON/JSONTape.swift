import Foundation

/// Where each value of a JSON object lies among its bytes, found in one pass that decodes nothing.
///
/// Most of a transcript is long strings that nobody asks for. A general decoder spends its time on those, rejects a
/// whole line for half an emoji, and cannot say where a record ends when two share a line.
final class JSONTape: Sendable {
    /// A value or a key. The members of an object follow it as key, value, key, value.
    struct Token {
        let start: Int
        var end: Int
        /// The token that comes after this one and all that it contains.
        var next: Int
    }

    let bytes: [UInt8]
    /// The first is the object itself.
    let tokens: [Token]

    /// Reads the object that begins at the start of the range. Nil if it is malformed or does not end within it.
    init?(_ bytes: [UInt8], in range: Range<Int>) {
        let tokens = bytes.withUnsafeBufferPointer { buffer in
            var scanner = TapeScanner(bytes: buffer, position: range.lowerBound, limit: range.upperBound)
            return scanner.scanObject() ? scanner.tokens : nil
        }
        guard let tokens else { return nil }
        (self.bytes, self.tokens) = (bytes, tokens)
    }

    func firstByte(of token: Int) -> Unicode.Scalar { Unicode.Scalar(bytes[tokens[token].start]) }

    func children(of token: Int) -> [Int] {
        var (children, child) = ([Int](), token + 1)
        while child < tokens[token].next {
            children.append(child)
            child = tokens[child].next
        }
        return children
    }

    /// The value of an object's member, if its key is spelled with exactly these bytes.
    func member(of object: Int, spelled key: String) -> Int? {
        var key = key
        return key.withUTF8 { wanted in
            var token = object + 1
            while token < tokens[object].next {
                let (start, end) = (tokens[token].start + 1, tokens[token].end - 1)
                if end - start == wanted.count, wanted.indices.allSatisfy({ bytes[start + $0] == wanted[$0] }) {
                    return token + 1
                }
                token = tokens[token + 1].next
            }
            return nil
        }
    }
}

private struct TapeScanner {
    let bytes: UnsafeBufferPointer<UInt8>
    var position: Int
    let limit: Int
    var tokens: [JSONTape.Token] = []

    /// It keeps a stack of its own, so no nesting is too deep.
    mutating func scanObject() -> Bool {
        guard peek() == "{" else { return false }
        tokens.reserveCapacity(128)
        var open: [(token: Int, closer: Unicode.Scalar)] = []
        repeat {
            if open.last?.closer == "}", !(scanString() && take(":")) { return false }
            if let closer = closerOfContainer() {
                open.append((tokens.count, closer))
                addToken(upTo: position + 1)
                if peek() != closer { continue }
            } else if !(scanString() || scanWord()) {
                return false
            }
            while let (token, closer) = open.last, take(closer) {
                (tokens[token].end, tokens[token].next) = (position, tokens.count)
                open.removeLast()
            }
            if !open.isEmpty, !take(",") { return false }
        } while !open.isEmpty
        return true
    }

    private mutating func closerOfContainer() -> Unicode.Scalar? {
        let first = peek()
        return first == "{" ? "}" : first == "[" ? "]" : nil
    }

    private mutating func scanString() -> Bool {
        guard peek() == "\"", let base = bytes.baseAddress else { return false }
        var end = position + 1
        while let quote = memchr(base + end, 0x22, limit - end) {
            end = UnsafeRawPointer(quote) - UnsafeRawPointer(base) + 1
            var backslashes = 0
            while bytes[end - 2 - backslashes] == 0x5C { backslashes += 1 }
            guard backslashes.isMultiple(of: 2) else { continue }
            addToken(upTo: end)
            return true
        }
        return false
    }

    /// Skips a number, `true`, `false` or `null`. It is validated only when it is read.
    private mutating func scanWord() -> Bool {
        var end = position
        while end < limit, Self.isInWord(Unicode.Scalar(bytes[end])) { end += 1 }
        guard end > position else { return false }
        addToken(upTo: end)
        return true
    }

    private static func isInWord(_ byte: Unicode.Scalar) -> Bool {
        (byte >= "a" && byte <= "z") || (byte >= "0" && byte <= "9") || byte == "-" || byte == "." || byte == "+"
            || byte == "E"
    }

    private mutating func addToken(upTo end: Int) {
        tokens.append(JSONTape.Token(start: position, end: end, next: tokens.count + 1))
        position = end
    }

    private mutating func take(_ byte: Unicode.Scalar) -> Bool {
        guard peek() == byte else { return false }
        position += 1
        return true
    }

    /// The next byte that is not white space, or NUL at the end.
    private mutating func peek() -> Unicode.Scalar {
        while position < limit {
            let byte = Unicode.Scalar(bytes[position])
            guard byte == " " || byte == "\n" || byte == "\r" || byte == "\t" else { return byte }
            position += 1
        }
        return "\0"
    }
}
