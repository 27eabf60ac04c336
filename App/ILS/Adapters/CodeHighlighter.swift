import Foundation
import HighlightSwift
import SwiftUI

/// HighlightSwift 1.1.0.
enum CodeHighlighter {
    private static let highlighter = Highlight()

    static func highlight(_ code: String, language: String) async -> AttributedString? {
        // The library crashes when its result is empty.
        guard !code.trimmingCharacters(in: .whitespacesAndNewlines).isEmpty else { return nil }
        let isDark = await MainActor.run { UIScreen.main.traitCollection.userInterfaceStyle == .dark }
        return try? await highlighter.attributedText(
            code, language: language, colors: isDark ? .dark(.xcode) : .light(.xcode))
    }

    /// Gives some of the text a background.
    static func mark(_ range: Range<AttributedString.Index>, of text: inout AttributedString, in colour: Color) {
        text[range].swiftUI.backgroundColor = colour
    }
}
