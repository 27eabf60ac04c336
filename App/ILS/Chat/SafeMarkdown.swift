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
