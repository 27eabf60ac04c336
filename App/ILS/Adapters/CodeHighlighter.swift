import Foundation
import HighlightSwift

/// HighlightSwift 1.1.0.
enum CodeHighlighter {
    private static let highlighter = Highlight()

    static func highlight(_ code: String, language: String) async -> AttributedString? {
        try? await highlighter.attributedText(code, language: language, colors: .dark(.xcode))
    }
}
