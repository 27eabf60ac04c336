import Highlightr
import SwiftUI

/// Highlightr 2.3.0. Its fast rendering avoids the system's HTML import, which works only on the main thread.
enum CodeHighlighter {
    private actor Engine {
        private lazy var highlighter = Highlightr()
        private var theme = ""

        func highlight(_ code: String, language: String, theme: String) -> AttributedString? {
            if theme != self.theme, highlighter?.setTheme(to: theme) == true { self.theme = theme }
            guard let result = highlighter?.highlight(code, as: language, fastRender: true) else { return nil }
            let colours = NSMutableAttributedString(attributedString: result)
            colours.removeAttribute(.font, range: NSRange(location: 0, length: colours.length))
            return try? AttributedString(colours, including: \.uiKit)
        }
    }

    private static let engine = Engine()

    static func highlight(_ code: String, language: String) async -> AttributedString? {
        let isDark = await MainActor.run { UIScreen.main.traitCollection.userInterfaceStyle == .dark }
        return await engine.highlight(code, language: language, theme: isDark ? "atom-one-dark" : "atom-one-light")
    }

    /// Gives some of the text a background.
    static func mark(_ range: Range<AttributedString.Index>, of text: inout AttributedString, in colour: Color) {
        text[range].swiftUI.backgroundColor = colour
    }
}
