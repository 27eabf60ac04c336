import ILSPresentation
import ILSScreens
import SwiftUI

/// A reply's code block, or a stretch of a long one.
struct CodePieceView: View {
    let piece: CodePiece
    /// All of the block, of which this may be only the start.
    let wholeCode: @MainActor () -> String

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            if piece.isFirst { CodeHead(label: piece.label, code: wholeCode) }
            HStack(alignment: .top, spacing: Theme.Space.small) {
                Text(piece.lineNumbers)
                    .font(Theme.code)
                    .foregroundStyle(Theme.secondaryText)
                    .multilineTextAlignment(.trailing)
                    .fixedSize()
                    .accessibilityHidden(true)
                ColouredCode(code: piece.text, language: piece.isGrowing ? nil : piece.language)
            }
        }
        .padding(.horizontal, 12)
        .padding(.bottom, piece.isLast ? 12 : 0)
        .background(Theme.card, in: RoundedRectangle(cornerRadius: piece.isFirst && piece.isLast ? 12 : 0))
    }
}

/// A fenced block that stands inside other Markdown, such as a list or a plan.
struct CodeBlock: View {
    let code: String
    let language: String?

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            CodeHead(label: language ?? "") { code }
            ColouredCode(code: code, language: language)
        }
        .padding(.horizontal, 12)
        .padding(.bottom, 12)
        .card()
    }
}

private struct CodeHead: View {
    let label: String
    let code: @MainActor () -> String

    var body: some View {
        HStack {
            Text(label).foregroundStyle(Theme.secondaryText)
            Spacer()
            Button {
                Phone.copy(code())
            } label: {
                Label("Copy", systemImage: "doc.on.doc").frame(minHeight: Theme.tapSize)
            }
            .accessibilityLabel("Copy the code")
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
            Text(CodeColours.apply(coloured, to: code)).font(Theme.code).textSelection(.enabled).fixedSize()
        }
        .task(id: canColour ? code : nil) {
            // The wait spares code that only scrolls past, or still grows inside a list.
            guard canColour, let language, (try? await Task.sleep(for: .milliseconds(200))) != nil else { return }
            coloured = await CodeHighlighter.highlight(code, language: language)
        }
    }

    /// The highlighter goes through WebKit's HTML import, which can fail fatally in the background.
    private var canColour: Bool { language != nil && scenePhase != .background }
}
