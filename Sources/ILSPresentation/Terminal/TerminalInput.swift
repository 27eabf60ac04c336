/// Encodes typed and pasted text as terminal input.
public enum TerminalInput {
    /// `modifiers` act on the first character.
    public static func typed(_ text: String, with modifiers: KeyModifiers = []) -> [UInt8] {
        var bytes = Array(text.utf8)
        guard let first = bytes.first else { return [] }
        if modifiers.contains(.control) { bytes[0] = controlCode(of: first) ?? first }
        return modifiers.contains(.alt) ? [0x1B] + bytes : bytes
    }

    /// `bracketed` is for a program that asked to be told where a paste starts and ends.
    ///
    /// Control characters are dropped: with them, copied text could end the paste early and have its rest run.
    public static func pasted(_ text: String, bracketed: Bool) -> [UInt8] {
        var safe = String.UnicodeScalarView()
        var previous: Unicode.Scalar?
        for scalar in text.unicodeScalars {
            defer { previous = scalar }
            switch scalar {
            case "\n": if previous != "\r" { safe.append("\r") }
            case "\r", "\t": safe.append(scalar)
            default: if scalar.properties.generalCategory != .control { safe.append(scalar) }
            }
        }
        guard !safe.isEmpty else { return [] }
        return Array((bracketed ? "\u{1B}[200~\(String(safe))\u{1B}[201~" : String(safe)).utf8)
    }

    private static func controlCode(of byte: UInt8) -> UInt8? {
        switch Unicode.Scalar(byte) {
        case "@"..."_", "a"..."~": byte & 0x1F
        case " ", "2": 0
        case "3"..."7": byte - UInt8(ascii: "3") + 0x1B
        case "-", "/": 0x1F
        case "8", "?": 0x7F
        default: nil
        }
    }
}
