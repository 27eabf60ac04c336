@preconcurrency import MarkdownUI
import SwiftUI

/// MarkdownUI 2.4.1. By default it loads images from the network, which would let a reply send data out.
struct MarkdownText: View {
    let markdown: String

    var body: some View {
        Markdown(markdown)
            .markdownSoftBreakMode(.lineBreak)
            .markdownImageProvider(NoImages())
            .markdownInlineImageProvider(NoImages())
            .markdownBlockStyle(\.codeBlock) { block in
                CodeBlock(code: block.content, language: block.language).markdownMargin(top: .zero, bottom: .em(1))
            }
            .markdownBlockStyle(\.table) { table in
                ScrollView(.horizontal) { table.label }.markdownMargin(top: .zero, bottom: .em(1))
            }
    }
}

private struct NoImages: ImageProvider, InlineImageProvider {
    func makeImage(url: URL?) -> Image { Image(systemName: "photo") }
    func image(with url: URL, label: String) async throws -> Image { Image(systemName: "photo") }
}
