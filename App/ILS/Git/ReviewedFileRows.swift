import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// A changed file and its lines, each a row of its own, so that a long diff is laid out lazily.
struct ReviewedFileRows: View {
    let entry: ReviewedFile
    let review: ReviewModel
    @Environment(\.scenePhase) private var scenePhase

    var body: some View {
        HStack(spacing: 0) {
            if review.offersCommit { tick }
            title
        }
        .card()
        .padding(.top, 12)
        .task(id: entry.lines.map(\.line)) {
            // The highlighter goes through WebKit's HTML import, which can fail fatally in the background.
            guard scenePhase != .background else { return }
            await entry.colour { code, language in await CodeHighlighter.highlight(code, language: language) }
        }
        if entry.isOpen {
            LoadStateView(state: entry.state) { await entry.load() }
            ForEach(entry.lines) { line in ReviewedLine(line: line, entry: entry, review: review) }
            HStack(alignment: .top) {
                ForEach(entry.file.pictureSides) { side in
                    if let data = entry.pictures[side] { ChangedPicture(data: data, side: side) }
                }
            }
            Note(entry.note, tone: .neutral).padding(Theme.Space.small)
            if entry.hasMaskedSecrets || entry.showsSecrets {
                SecretsButton(showsSecrets: entry.showsSecrets) { Task { await entry.toggleSecrets() } }
            }
            actions
        }
    }

    private var actions: some View {
        HStack {
            Button(ReviewPhrase.viewed, systemImage: entry.isViewed ? "checkmark.square" : "square") {
                Task { await entry.toggleViewed() }
            }
            .accessibilityAddTraits(entry.isViewed ? .isSelected : [])
            Spacer()
            if entry.hasMoreContext { Button(ReviewPhrase.moreContext) { Task { await entry.showMoreContext() } } }
            Button(ReviewPhrase.undoFile) { review.undo(entry) }
        }
        .buttonStyle(.bordered)
        .font(.footnote)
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
                if entry.isViewed {
                    Badge(label: ReviewPhrase.viewed, tone: .neutral).fixedSize()
                } else {
                    Badge(label: entry.file.badge.label, tone: entry.file.badge.tone).fixedSize()
                }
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

private struct ReviewedLine: View {
    let line: ReviewedFile.Line
    let entry: ReviewedFile
    let review: ReviewModel

    var body: some View {
        // One view whatever the line is, so that the lazy list can count its rows without making them.
        VStack(alignment: .trailing, spacing: 0) {
            if let hunk = line.hunk {
                Button(ReviewPhrase.undoHunk) { review.undo(entry, hunk: hunk) }.font(.footnote).frame(
                    minHeight: Theme.tapSize)
            }
            if line.line.kind == .heading { DiffLineView(line: line.line) } else { button }
            ForEach(review.comments.comments(under: line.line, of: entry)) { comment in
                CommentRow(comment: comment, comments: review.comments)
            }
        }
    }

    private var button: some View {
        let isSelected = review.comments.isSelected(line.line, of: entry)
        return Button {
            review.comments.select(line.line, of: entry)
        } label: {
            DiffLineView(line: line.line, coloured: entry.text(of: line.line))
                .overlay { Rectangle().strokeBorder(isSelected ? Theme.accent : Color.clear) }
                .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityHint("Comments on it")
        .accessibilityAddTraits(isSelected ? .isSelected : [])
    }
}

private struct ChangedPicture: View {
    let data: Data
    let side: PictureSide
    @State private var image: Image?

    var body: some View {
        VStack {
            if let image { image.resizable().scaledToFit().frame(maxHeight: 200).accessibilityLabel(side.rawValue) }
            Text(side.rawValue).font(.caption).foregroundStyle(Theme.secondaryText)
        }
        .frame(maxWidth: .infinity)
        .task(id: data) { image = await PictureDecoder.image(from: data, longestSide: 1200) }
    }
}
