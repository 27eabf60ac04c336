import HostSystem

/// Mends what JavaScript writes but a strict parser rejects. A string cut inside an emoji ends in half a surrogate pair.
enum JSONRepair {
    /// Drops a byte order mark, and replaces invalid UTF-8 and unpaired surrogate escapes with U+FFFD.
    static func repaired(_ json: [UInt8]) -> [UInt8] {
        let body = json.starts(with: [0xEF, 0xBB, 0xBF]) ? json[3...] : json[...]
        var text = String(decoding: body, as: UTF8.self)
        var bytes = text.withUTF8(Array.init)
        var position = 0
        while let escape = bytes.position(of: Array(#"\u"#.utf8), from: position) {
            position = escape + 2
            guard !isEscaped(escape, in: bytes), let unit = codeUnit(at: escape, in: bytes) else { continue }
            if UTF16.isLeadSurrogate(unit), codeUnit(at: escape + 6, in: bytes).map(UTF16.isTrailSurrogate) == true {
                position = escape + 12
            } else if UTF16.isSurrogate(unit) {
                bytes.replaceSubrange(escape + 2..<escape + 6, with: "fffd".utf8)
            }
        }
        return bytes
    }

    /// Whether the backslash at `index` is itself the second half of `\\`.
    private static func isEscaped(_ index: Int, in bytes: [UInt8]) -> Bool {
        !bytes[..<index].reversed().prefix { $0 == UInt8(ascii: "\\") }.count.isMultiple(of: 2)
    }

    private static func codeUnit(at index: Int, in bytes: [UInt8]) -> UInt16? {
        guard index + 6 <= bytes.count, bytes[index...].starts(with: #"\u"#.utf8) else { return nil }
        return UInt16(String(decoding: bytes[index + 2..<index + 6], as: UTF8.self), radix: 16)
    }
}
