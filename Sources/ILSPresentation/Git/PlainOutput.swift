/// Turns what a program printed for a terminal into plain text.
package enum PlainOutput {
    /// Escape sequences are dropped, and of a line that rewrites itself only the last state is kept.
    package static func text(of bytes: [UInt8]) -> String {
        var (kept, rest, lineStart) = ([UInt8](), bytes[...], 0)
        while let byte = rest.popFirst() {
            switch byte {
            case 0x1B: skipSequence(in: &rest)
            case 0x0D where rest.first.map { $0 != 0x0A && $0 != 0x0D } == true: kept.removeSubrange(lineStart...)
            case 0x0A:
                kept.append(byte)
                lineStart = kept.count
            case 0x09, 0x20...0x7E, 0x80...: kept.append(byte)
            default: break
            }
        }
        return String(decoding: kept, as: UTF8.self)
    }

    private static func skipSequence(in rest: inout ArraySlice<UInt8>) {
        switch rest.popFirst() {
        case UInt8(ascii: "["): rest = rest.drop { (0x20..<0x40).contains($0) }.dropFirst()
        case UInt8(ascii: "]"): rest = rest.drop { ![0x07, 0x1B, 0x0A].contains($0) }
        case UInt8(ascii: "("): rest = rest.dropFirst()
        default: break
        }
    }
}
