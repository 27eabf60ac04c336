import ILSShared

extension JSONTape {
    /// What is nested deeper reads as null, since encoding it again could exhaust the stack.
    private static let depthLimit = 100

    /// Invalid UTF-8 and half a surrogate pair become U+FFFD. With a limit, about that many bytes are kept.
    func string(at token: Int, limit: Int = .max) -> (text: String, isCut: Bool)? {
        guard firstByte(of: token) == "\"" else { return nil }
        var (position, end) = (tokens[token].start + 1, tokens[token].end - 1)
        var decoded: [UInt8] = []
        while position < end, decoded.count < limit {
            var stop = position + min(end - position, limit - decoded.count)
            while stop < end, UTF8.isContinuation(bytes[stop]) { stop += 1 }
            let escape = bytes.withUnsafeBufferPointer { $0[position..<stop].firstIndex(of: 0x5C) }
            guard escape != nil || !decoded.isEmpty else {
                return (String(decoding: bytes[position..<stop], as: UTF8.self), stop < end)
            }
            decoded += bytes[position..<(escape ?? stop)]
            position = escape.map { unescape(at: $0, before: end, into: &decoded) } ?? stop
        }
        return (String(decoding: decoded, as: UTF8.self), position < end)
    }

    func number(at token: Int) -> Double? {
        let first = firstByte(of: token)
        guard first == "-" || (first >= "0" && first <= "9") else { return nil }
        let number = Double(String(decoding: bytes[tokens[token].start..<tokens[token].end], as: UTF8.self))
        return number?.isFinite == true ? number : nil
    }

    func value(at token: Int, stringLimit: Int, isCut: inout Bool, depth: Int = 0) -> JSONValue {
        guard depth < Self.depthLimit else { return .null }
        switch firstByte(of: token) {
        case "{":
            let pairs = members(of: token).map {
                ($0.key, value(at: $0.value, stringLimit: stringLimit, isCut: &isCut, depth: depth + 1))
            }
            return .object(Dictionary(pairs) { _, last in last })
        case "[":
            return .array(
                children(of: token).map { value(at: $0, stringLimit: stringLimit, isCut: &isCut, depth: depth + 1) })
        case "t": return true
        case "f": return false
        default:
            guard let string = string(at: token, limit: stringLimit) else {
                return number(at: token).map(JSONValue.number) ?? .null
            }
            isCut = isCut || string.isCut
            return .string(string.text)
        }
    }

    func members(of object: Int) -> [(key: String, value: Int)] {
        let children = children(of: object)
        return stride(from: 0, to: children.count, by: 2).map {
            (string(at: children[$0])?.text ?? "", children[$0 + 1])
        }
    }

    /// Returns the position after the escape.
    private func unescape(at position: Int, before end: Int, into decoded: inout [UInt8]) -> Int {
        guard let unit = codeUnit(at: position, before: end) else {
            switch Unicode.Scalar(bytes[position + 1]) {
            case "n": decoded.append(0x0A)
            case "t": decoded.append(0x09)
            case "r": decoded.append(0x0D)
            case "b": decoded.append(0x08)
            case "f": decoded.append(0x0C)
            default: decoded.append(bytes[position + 1])
            }
            return position + 2
        }
        var units = [unit]
        if UTF16.isLeadSurrogate(unit), let trail = codeUnit(at: position + 6, before: end),
            UTF16.isTrailSurrogate(trail)
        {
            units.append(trail)
        }
        decoded += String(decoding: units, as: UTF16.self).utf8
        return position + 6 * units.count
    }

    private func codeUnit(at position: Int, before end: Int) -> UInt16? {
        guard position + 6 <= end, bytes[position] == 0x5C, bytes[position + 1] == UInt8(ascii: "u") else { return nil }
        return UInt16(String(decoding: bytes[position + 2..<position + 6], as: UTF8.self), radix: 16)
    }
}
