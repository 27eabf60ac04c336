import ILSPresentation
import ILSScreens
import SwiftUI

/// A sentence with its commands in monospace. It is never read as Markdown, since parts may come from the server.
struct Sentence: View {
    private let text: String

    init(_ text: String) { self.text = text }

    var body: some View {
        Wording.pieces(of: text).reduce(Text(verbatim: "")) { joined, piece in
            joined + Text(piece.text).monospaced(piece.isCode)
        }
    }
}

struct Wordmark: View {
    var body: some View {
        Text(verbatim: "ILS")
            .font(.system(.title, design: .monospaced, weight: .bold))
            .foregroundStyle(Theme.accent)
    }
}

struct StatusDot: View {
    let label: String
    let tone: Tone

    var body: some View {
        // The shape differs too, for those who cannot tell the colours apart.
        Image(systemName: tone == .error || tone == .warning ? "exclamationmark.circle.fill" : "circle.fill")
            .font(.caption2)
            .foregroundStyle(Theme.color(of: tone))
            .accessibilityLabel(label)
    }
}

struct ConnectionLabel: View {
    let connection: Connection

    var body: some View {
        HStack(spacing: Theme.Space.tiny) {
            StatusDot(label: connection.indicator.label, tone: connection.indicator.tone).accessibilityHidden(true)
            Text(connection.indicator.label).font(.footnote).foregroundStyle(Theme.secondaryText)
        }
    }
}

struct Badge: View {
    let label: String
    let tone: Tone

    var body: some View {
        Text(label)
            .font(.caption.weight(.semibold))
            .foregroundStyle(Theme.color(of: tone))
            .padding(.horizontal, Theme.Space.small)
            .padding(.vertical, 2)
            .background(Theme.color(of: tone).opacity(0.15), in: RoundedRectangle(cornerRadius: 4))
    }
}

extension Badge {
    init(_ state: StateLabel) { self.init(label: state.text, tone: state.tone) }
}

/// A line across the top of a screen, with one thing to do about it.
struct Banner: View {
    let text: String
    let tone: Tone
    let action: String
    let perform: @MainActor () -> Void

    var body: some View {
        HStack(spacing: Theme.Space.small) {
            Sentence(text).frame(maxWidth: .infinity, alignment: .leading)
            Button(action) { perform() }.buttonStyle(.bordered)
        }
        .font(.footnote)
        .padding(.horizontal, Theme.Space.medium)
        .padding(.vertical, Theme.Space.small)
        // The background does not extend upwards, where it would cover a large title.
        .background(Theme.color(of: tone).opacity(0.12), ignoresSafeAreaEdges: .horizontal)
        .background(Theme.canvas, ignoresSafeAreaEdges: .horizontal)
    }
}
