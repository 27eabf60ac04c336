import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// A changed file and its lines, each a row of its own, so that a long diff is laid out lazily.
struct ReviewedFileRows: View {
    let entry: ReviewedFile
    let review: ReviewModel

    var body: some View {
        HStack(spacing: 0) {
            tick
            title
        }
        .card()
        .padding(.top, 12)
        if entry.isOpen {
            LoadStateView(state: entry.state) { await entry.load() }
            ForEach(entry.lines) { line in QuotableLine(line: line, review: review) }
            Note(entry.note, tone: .neutral).padding(Theme.Space.small)
            if entry.hasMaskedSecrets || entry.showsSecrets {
                SecretsButton(showsSecrets: entry.showsSecrets) { Task { await entry.toggleSecrets() } }
            }
        }
    }

    private var tick: some View {
        Button {
            entry.isIncluded.toggle()
        } label: {
            Image(systemName: entry.isIncluded ? "checkmark.circle.fill" : "circle")
                .frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
        }
        .accessibilityLabel("Include " + entry.file.title)
        .accessibilityAddTraits(entry.isIncluded ? .isSelected : [])
    }

    private var title: some View {
        Button {
            Task { await entry.toggleOpen() }
        } label: {
            HStack(spacing: Theme.Space.small) {
                Text(entry.file.title).font(Theme.code).lineLimit(2).truncationMode(.head)
                Spacer()
                Text(entry.file.counts ?? "").font(.caption).foregroundStyle(Theme.secondaryText).fixedSize()
                Badge(label: entry.file.badge.label, tone: entry.file.badge.tone).fixedSize()
                Image(systemName: entry.isOpen ? "chevron.down" : "chevron.right").font(.caption).accessibilityHidden(
                    true)
            }
            .padding(.horizontal, Theme.Space.small)
            .frame(minHeight: Theme.tapSize)
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityHint(entry.isOpen ? "Hides the change" : "Shows the change")
    }
}

private struct QuotableLine: View {
    let line: ReviewedFile.Line
    let review: ReviewModel

    var body: some View {
        // One view whatever the line is, so that the lazy list can count its rows without making them.
        VStack(spacing: 0) {
            if let quote = line.quote { button(for: quote) } else { DiffLineView(line: line.line) }
        }
    }

    private func button(for quote: String) -> some View {
        let isQuoted = review.isQuoted(quote)
        return Button {
            review.toggleQuote(quote)
        } label: {
            DiffLineView(line: line.line)
                .overlay { Rectangle().strokeBorder(isQuoted ? Theme.accent : Color.clear) }
                .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityHint("Quotes it in your next message")
        .accessibilityAddTraits(isQuoted ? .isSelected : [])
    }
}
