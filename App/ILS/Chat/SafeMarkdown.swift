import ILSScreens
import SwiftUI

/// The model's Markdown, in which only web and mail links open.
struct SafeMarkdown: View {
    let markdown: String
    /// With it, a link to `localhost` opens a preview.
    var workspace: Workspace?

    var body: some View {
        MarkdownText(markdown: markdown)
            .frame(maxWidth: .infinity, alignment: .leading)
            .environment(
                \.openURL,
                OpenURLAction { url in
                    if workspace?.navigation.openPreview(of: url) == true { return .handled }
                    return ReplyLink.isSafe(url) ? .systemAction : .discarded
                })
    }
}
