import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// A row's name and state, what it is, and a line of facts.
struct RowSummary: View {
    let title: String
    var state: StateLabel?
    var description: String?
    let detail: String

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            Text(title).font(.headline)
            if let description { Text(description).font(.subheadline).lineLimit(3) }
            Text(detail).font(.footnote).foregroundStyle(Theme.secondaryText)
            if let state { Badge(state) }
        }
        .frame(maxWidth: .infinity, alignment: .leading)
        .accessibilityElement(children: .combine)
    }
}

/// A remark in small type, if there is one.
struct Note: View {
    private let text: String?
    private let tone: Tone

    init(_ text: String?, tone: Tone = .warning) {
        self.text = text
        self.tone = tone
    }

    var body: some View {
        if let text { Sentence(text).font(.footnote).foregroundStyle(Theme.color(of: tone)) }
    }
}

/// What is being done to a row, or why that failed.
struct WorkStatus: View {
    let progress: String?
    let failure: String?

    var body: some View {
        if let progress {
            HStack(spacing: Theme.Space.small) {
                ProgressView().accessibilityHidden(true)
                Note(progress, tone: .neutral)
            }
        } else {
            Note(failure, tone: .error)
        }
    }
}

extension WorkStatus {
    init(of key: String, subject: String? = nil, in setup: SetupActions) {
        self.init(progress: setup.progress(of: key, subject: subject), failure: setup.failure(of: key))
    }
}

/// The three dots at the end of a row.
struct RowMenu<Content: View>: View {
    let name: String
    @ViewBuilder let content: Content

    var body: some View {
        Menu {
            content
        } label: {
            Image(systemName: "ellipsis.circle").frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
        }
        .accessibilityLabel("Actions for " + name)
    }
}

/// For a swipe. It has no destructive role, which would remove the row before the user and the server have agreed.
struct SwipeToRemove: View {
    let title: String
    let ask: @MainActor () -> Void

    var body: some View {
        Button(title, systemImage: "trash") { ask() }.tint(Theme.color(of: .error))
    }
}

/// A row that opens its editor on a tap, and asks to be deleted on a swipe.
struct EditableRow: View {
    let summary: RowSummary
    let note: String?
    let edit: @MainActor () -> Void
    let delete: @MainActor () -> Void

    var body: some View {
        Button {
            edit()
        } label: {
            VStack(alignment: .leading) {
                summary
                Note(note)
            }
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .swipeActions(edge: .trailing) { SwipeToRemove(title: "Delete", ask: delete) }
        .listRowBackground(Theme.card)
    }
}
