import ILSScreens
import SwiftUI

/// The model's Markdown, in which only web and mail links open.
struct SafeMarkdown: View {
    let markdown: String

    var body: some View {
        MarkdownText(markdown: markdown)
            .frame(maxWidth: .infinity, alignment: .leading)
            .environment(\.openURL, OpenURLAction { url in ReplyLink.isSafe(url) ? .systemAction : .discarded })
    }
}

/// A fenced block. It is plain until its colours are ready, and while it is still growing.
struct CodeBlock: View {
    let code: String
    let language: String?
    @State private var coloured: AttributedString?
    @Environment(\.scenePhase) private var scenePhase

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack {
                Text(language ?? "").foregroundStyle(Theme.secondaryText)
                Spacer()
                CopyButton(text: code)
            }
            .font(.caption)
            ScrollView(.horizontal) {
                Text(shown).font(Theme.code).textSelection(.enabled)
            }
        }
        .padding(12)
        .card()
        // The highlighter goes through WebKit's HTML import, which can fail fatally in the background.
        .task(id: scenePhase != .background ? code : nil) {
            guard scenePhase != .background else { return }
            guard let language, (try? await Task.sleep(for: .milliseconds(200))) != nil else { return }
            coloured = await CodeHighlighter.highlight(code, language: language)
        }
    }

    /// The highlighter trims white space and answers late, so its text is used only if it is exactly the code.
    private var shown: AttributedString {
        if let coloured, String(coloured.characters) == code { return coloured }
        return AttributedString(code)
    }
}
