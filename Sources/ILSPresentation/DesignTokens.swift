/// The colours of every ILS app, as 0xRRGGBB.
public enum Palette: String, CaseIterable, Sendable {
    case canvas, card, input
    case accent, accentHover, accentPressed
    case text, textSecondary, textDisabled
    case border
    case success, warning, error, info

    public var lightRGB: Int {
        switch self {
        case .canvas: 0xFFFFFF
        case .card: 0xF7F7F5
        case .input: 0xEFEFEC
        case .accent: 0xB23C0B
        case .accentHover: 0x9A330A
        case .accentPressed: 0x862B06
        case .text: 0x111111
        case .textSecondary: 0x555555
        case .textDisabled: 0x8A8A8A
        case .border: 0xDCDCD8
        case .success: 0x17622A
        case .warning: 0x794C00
        case .error: 0xA81F18
        case .info: 0x0B57B8
        }
    }

    /// In the dark theme.
    public var rgb: Int {
        switch self {
        case .canvas: 0x000000
        case .card: 0x0D0D0D
        case .input: 0x1A1A1A
        case .accent: 0xFF6B35
        case .accentHover: 0xFF8C5A
        case .accentPressed: 0xFF4500
        case .text: 0xFFFFFF
        case .textSecondary: 0xA0A0A0
        case .textDisabled: 0x666666
        case .border: 0x2A2A2A
        case .success: 0x4CAF50
        case .warning: 0xFFA726
        case .error: 0xEF5350
        case .info: 0x007AFF
        }
    }
}

/// How much attention a label or a notice asks for.
public enum Tone: String, Sendable {
    case quiet, neutral, active, warning, error
}

/// A short word for the state of a row.
public struct StateLabel: Hashable, Sendable {
    public let text: String
    public let tone: Tone
}
