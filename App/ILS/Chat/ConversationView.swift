import ILSPresentation
import ILSScreens
import SwiftUI

/// The scrolling rows. iOS 17 cannot report a scroll position, so a marker after the last row is used instead.
struct ConversationView: View {
    let model: ChatModel
    let workspace: Workspace

    private static let endID = "end"

    var body: some View {
        ScrollViewReader { scroller in
            ScrollView {
                LazyVStack(alignment: .leading, spacing: 0) {
                    if model.hasEarlier {
                        PageButton(label: Phrase.showEarlier) {
                            let first = model.rows.first?.id
                            await model.showEarlier()
                            if let first { scroller.scrollTo(first, anchor: .top) }
                        }
                    }
                    ForEach(model.rows) { row in
                        TimelineRowView(row: row, isFound: model.isFound(row), context: context)
                    }
                    ForEach(model.outbox.messages(in: model.sessionID)) { message in
                        OutboxRow(message: message, outbox: model.outbox)
                    }
                    if model.hasLater {
                        PageButton(label: Phrase.showLater) {
                            let last = model.rows.last?.id
                            await model.showLater()
                            if let last { scroller.scrollTo(last, anchor: .bottom) }
                        }
                    }
                    endMarker
                }
                .padding(Theme.Space.medium)
            }
            .defaultScrollAnchor(.bottom)
            .scrollDismissesKeyboard(.interactively)
            .simultaneousGesture(drag)
            .onGeometryChange(for: CGFloat.self) {
                $0.size.height
            } action: { _ in
                model.noteResize()
            }
            .onChange(of: model.scrollRequests, initial: true) {
                scroller.scrollTo(model.scrollTarget ?? Self.endID, anchor: model.scrollTarget == nil ? .bottom : .top)
            }
        }
        .overlay(alignment: .bottomTrailing) { jumpButton }
    }

    /// One that goes sideways scrolls a code block.
    private var drag: some Gesture {
        DragGesture(minimumDistance: 20)
            .onChanged {
                if abs($0.translation.height) > abs($0.translation.width) { model.noteDrag(by: $0.translation.height) }
            }
            .onEnded { _ in model.noteDragEnded() }
    }

    private var context: RowContext {
        RowContext(sessionID: model.sessionID, workspace: workspace, folds: model.folds, chat: model)
    }

    private var endMarker: some View {
        Color.clear
            .frame(height: 1)
            .id(Self.endID)
            .onAppear { model.noteEnd(isShowing: true) }
            .onDisappear { model.noteEnd(isShowing: false) }
    }

    @ViewBuilder private var jumpButton: some View {
        if !model.isAtEnd || model.hasLater {
            RoundButton(label: Phrase.jumpToEnd, symbol: "arrow.down", foreground: Theme.text, background: Theme.input)
            {
                model.showEnd()
            }
            .padding(Theme.Space.medium)
        }
    }
}

struct PageButton: View {
    let label: String
    let load: @MainActor () async -> Void

    var body: some View {
        Button(label) { Task { await load() } }.buttonStyle(WideButtonStyle()).padding(.top, 12)
    }
}
