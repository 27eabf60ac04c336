import Foundation
import ILSPresentation
import ILSScreens
import SwiftUI

struct DiffView: View {
    let lines: [DiffLine]

    var body: some View {
        if !lines.isEmpty {
            LazyVStack(alignment: .leading, spacing: 0) {
                ForEach(lines) { line in DiffLineView(line: line) }
            }
            .background(Theme.input)
        }
    }
}

/// Long lines wrap, so that no part of a change is out of sight.
struct DiffLineView: View {
    let line: DiffLine
    var coloured: AttributedString?

    var body: some View {
        HStack(alignment: .top, spacing: Theme.Space.tiny) {
            if let number = line.number {
                Text(String(number)).foregroundStyle(Theme.secondaryText).frame(minWidth: 32, alignment: .trailing)
            }
            Text(line.sign.isEmpty ? " " : line.sign).foregroundStyle(Theme.color(of: tone))
            Text(marked)
                .foregroundStyle(line.kind == .heading ? Theme.secondaryText : Theme.text)
                .frame(maxWidth: .infinity, alignment: .leading)
        }
        .font(Theme.code)
        .padding(.horizontal, Theme.Space.tiny)
        .padding(.vertical, line.number == nil ? 1 : Theme.Space.tiny)
        .background(Theme.color(of: tone).opacity(line.sign.isEmpty ? 0 : 0.15))
        .accessibilityElement(children: .combine)
        .accessibilityLabel(line.sign.isEmpty ? line.text : line.kind.rawValue + ": " + line.text)
    }

    private var marked: AttributedString {
        var text = coloured ?? AttributedString(line.text)
        for range in line.changedRanges(in: text) {
            CodeHighlighter.mark(range, of: &text, in: Theme.color(of: tone).opacity(0.35))
        }
        return text
    }

    private var tone: Tone { line.kind == .added ? .active : line.kind == .removed ? .error : .neutral }
}
