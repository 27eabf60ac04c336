import ILSPresentation
import ILSScreens
import SwiftUI

/// A reply's code block, or a stretch of a long one.
struct CodePieceView: View {
    let piece: CodePiece
    /// All of the block, of which this may be only the start.
    let wholeCode: @MainActor () -> String
    @AppStorage(LineNumbersToggle.key) private var showsNumbers = true

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            if piece.isFirst { CodeHead(label: piece.label, code: wholeCode) }
            HStack(alignment: .top, spacing: Theme.Space.small) {
                if showsNumbers { numbers }
                ColouredCode(code: piece.text, language: piece.isGrowing ? nil : piece.syntax)
            }
        }
        .padding(.horizontal, 12)
        .padding(.bottom, piece.isLast ? 12 : 0)
        .background(Theme.card, in: RoundedRectangle(cornerRadius: piece.isFirst && piece.isLast ? 12 : 0))
    }

    private var numbers: some View {
        Text(piece.lineNumbers)
            .font(Theme.code)
            .foregroundStyle(Theme.secondaryText)
            .multilineTextAlignment(.trailing)
            .fixedSize()
            .accessibilityHidden(true)
    }
}

/// A fenced block that stands inside other Markdown, such as a list or a plan.
struct CodeBlock: View {
    let code: String
    let language: String?

    var body: some View { CodePieceView(piece: CodePiece(block: code, info: language)) { code } }
}

struct LineNumbersToggle: View {
    static let key = "showsLineNumbers"

    @AppStorage(LineNumbersToggle.key) private var showsNumbers = true

    var body: some View { Toggle(ChatWording.lineNumbers, isOn: $showsNumbers) }
}

private struct CodeHead: View {
    let label: String
    let code: @MainActor () -> String

    var body: some View {
        HStack {
            Text(label).foregroundStyle(Theme.secondaryText)
            Spacer()
            CopyButton(text: code).accessibilityLabel("Copy the code")
        }
        .font(.caption)
    }
}

/// Plain without a language, and until its colours are ready.
private struct ColouredCode: View {
    let code: String
    let language: String?
    @State private var coloured: AttributedString?
    @Environment(\.scenePhase) private var scenePhase

    var body: some View {
        ScrollView(.horizontal) {
            Text(CodeHighlighting.apply(coloured, to: code)).font(Theme.code).textSelection(.enabled).fixedSize()
        }
        .task(id: canColour ? code : nil) {
            // The delay skips code that only scrolls past, or that is still streaming inside a list.
            guard canColour, let language, (try? await Task.sleep(for: .milliseconds(200))) != nil else { return }
            coloured = await CodeHighlighter.highlight(code, language: language)
        }
    }

    /// The highlighter goes through WebKit's HTML import, which can fail fatally in the background.
    private var canColour: Bool { language != nil && scenePhase != .background }
}
