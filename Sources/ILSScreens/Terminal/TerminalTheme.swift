import ILSPresentation

/// A terminal's colours, as 0xRRGGBB.
public struct TerminalTheme: Hashable, Identifiable, Sendable {
    public let id: String
    public let background: Int
    public let text: Int
    public let cursor: Int
    /// Black, red, green, yellow, blue, magenta, cyan and white, then their bright forms.
    public let ansi: [Int]

    public static let all = [standard, slate, forest, paper]

    public static let standard = TerminalTheme(
        id: "ILS", background: Palette.canvas.rgb, text: 0xE8E8E8, cursor: Palette.accent.rgb,
        ansi: [
            0x2A2A2A, 0xEF5350, 0x4CAF50, 0xFFA726, 0x4D9FFF, 0xCE7DE0, 0x35C2D1, 0xD0D0D0,
            0x808080, 0xFF8583, 0x7FD982, 0xFFD166, 0x8ABFFF, 0xE7ADF4, 0x7BE4EE, 0xFFFFFF,
        ])
    private static let slate = TerminalTheme(
        id: "Slate", background: 0x1C2330, text: 0xD5DCE8, cursor: 0x8FB8F0,
        ansi: [
            0x323C4F, 0xE8808A, 0x98C78A, 0xE6C580, 0x7FAAE8, 0xC29BDB, 0x7CC7CE, 0xC2CAD8,
            0x8490A6, 0xF5A3AB, 0xB5DEA9, 0xF5DCA6, 0xA6C6F5, 0xD9BBEC, 0xA3DFE4, 0xF2F5FA,
        ])
    private static let forest = TerminalTheme(
        id: "Forest", background: 0x0E1A13, text: 0xC4E3C8, cursor: 0x6FDC8C,
        ansi: [
            0x24382B, 0xE5786D, 0x63C77B, 0xD9BE62, 0x6AAAD4, 0xC48FC0, 0x5CC4B0, 0xB5CCB9,
            0x76917D, 0xF59E95, 0x8FE6A3, 0xEDD98F, 0x97C8E8, 0xDEB4DB, 0x8CE0D0, 0xEDF8EF,
        ])
    public static let paper = TerminalTheme(
        id: "Paper", background: 0xFAF7F0, text: 0x26231F, cursor: 0xC2410C,
        ansi: [
            0x26231F, 0xB3261E, 0x256D2F, 0x855C00, 0x1D56B0, 0x8A2F9E, 0x0B6B75, 0xB8B2A6,
            0x69645B, 0xCC3329, 0x2B7D38, 0x966800, 0x2868CF, 0xA23CB8, 0x0E7A85, 0xFFFFFF,
        ])
}
