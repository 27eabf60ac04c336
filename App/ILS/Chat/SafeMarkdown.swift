import ILSScreens
import SwiftUI

/// The model's Markdown, in which only web and mail links open.
struct SafeMarkdown: View {
    let markdown: String
    /// With these, a link to `localhost` opens a preview, and a path its file.
    var workspace: Workspace?
    var folder = ""

    var body: some View {
        MarkdownText(markdown: markdown)
            .frame(maxWidth: .infinity, alignment: .leading)
            .environment(
                \.openURL,
                OpenURLAction { url in
                    if workspace?.navigation.openPreview(of: url) == true { return .handled }
                    if workspace?.navigation.openFile(of: url, in: folder) == true { return .handled }
                    return ReplyLink.isSafe(url) ? .systemAction : .discarded
                })
    }
}
