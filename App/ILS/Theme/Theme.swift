import ILSPresentation
import SwiftUI

/// The look of the app. It is light or dark like the system, and every font follows Dynamic Type.
enum Theme {
    static let canvas = Color(palette: .canvas)
    static let card = Color(palette: .card)
    static let input = Color(palette: .input)
    static let border = Color(palette: .border)
    static let accent = Color(palette: .accent)
    static let pressedAccent = Color(palette: .accentPressed)
    /// Behind the user's messages and the current row.
    static let tint = accent.opacity(0.15)
    static let text = Color(palette: .text)
    static let secondaryText = Color(palette: .textSecondary)
    static let disabledText = Color(palette: .textDisabled)

    static let code = Font.system(.footnote, design: .monospaced)
    static let smallCode = Font.system(.caption, design: .monospaced)

    static let controlShape = RoundedRectangle(cornerRadius: 8)
    static let cardShape = RoundedRectangle(cornerRadius: 12)
    static let bubbleShape = RoundedRectangle(cornerRadius: 16)

    /// The minimum size of a tap target.
    static let tapSize: CGFloat = 44

    enum Space {
        static let tiny: CGFloat = 4
        static let small: CGFloat = 8
        static let medium: CGFloat = 16
        static let large: CGFloat = 24
    }

    static func color(of tone: Tone) -> Color {
        switch tone {
        case .quiet, .neutral: secondaryText
        case .active: Color(palette: .success)
        case .warning: Color(palette: .warning)
        case .error: Color(palette: .error)
        }
    }
}

extension Color {
    init(palette: Palette) { self.init(light: palette.lightRGB, dark: palette.rgb) }

    init(rgb: Int) {
        let channel = { (shift: Int) in Double((rgb >> shift) & 0xFF) / 255 }
        self.init(red: channel(16), green: channel(8), blue: channel(0))
    }
}

extension View {
    func card(border: Color = Theme.border) -> some View {
        background(Theme.card, in: Theme.cardShape)
            .overlay { Theme.cardShape.strokeBorder(border, lineWidth: 1) }
    }

    /// For addresses, paths and codes, which the keyboard must not "correct".
    func verbatimInput() -> some View {
        font(.system(.body, design: .monospaced))
            .textInputAutocapitalization(.never)
            .autocorrectionDisabled()
    }

    /// For one line of code. This keyboard leaves quotes and hyphens as they are typed.
    func codeInput() -> some View { verbatimInput().keyboardType(.asciiCapable) }
}
