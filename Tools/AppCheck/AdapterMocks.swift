// Mocks of the API in the app's Adapters folder, which cannot be compiled here. They are only ever type-checked.
import Foundation
import ILSPresentation
import ILSScreens
import SwiftUI

struct MarkdownText: View {
    let markdown: String

    var body: some View { CodeBlock(code: markdown, language: nil) }
}

struct QRScanner: View {
    let found: @MainActor (String) -> Void
    let failed: @MainActor () -> Void

    var body: some View { EmptyView() }
}

struct CodeEditor: View {
    let label: String
    @Binding var text: String
    var language: String?

    var body: some View { EmptyView() }
}

struct FilePickers: ViewModifier {
    @Binding var showsPhotos: Bool
    @Binding var showsFiles: Bool
    let picked: @MainActor ([PickedFile]) -> Void

    func body(content: Content) -> some View { content }
}

struct TerminalEmulator: View {
    let tab: TerminalTab
    let theme: TerminalTheme
    let fontSize: Int

    var body: some View { EmptyView() }
}

enum CodeHighlighter {
    static func highlight(_ code: String, language: String) async -> AttributedString? { nil }
    static func mark(_ range: Range<AttributedString.Index>, of text: inout AttributedString, in colour: Color) {}
}

enum PictureDecoder {
    static func image(from data: Data, longestSide: Int) async -> Image? { nil }
    static func jpeg(from data: Data, longestSide: Int) async -> Data? { nil }
}

struct OutputText: View {
    let runs: [OutputRun]

    var body: some View { EmptyView() }
}

struct PreviewWebView: View {
    let model: PreviewModel
    let entry: PreviewModel.Entry
    let isPicking: Bool
    let sentCount: Int

    var body: some View { EmptyView() }
}
