import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// The context in which a row is shown.
struct RowContext {
    let sessionID: String
    let workspace: Workspace
    let folds: Folds
    /// Nil among a subagent's steps, where there is nothing to answer or send again.
    var chat: ChatModel?
    var subagent: SubagentModel?

    @MainActor func code(startingAt rowID: String) -> String {
        (chat?.rows ?? subagent?.rows ?? []).code(startingAt: rowID)
    }
}

/// A row with the gap above it, which differs where a reply goes on.
struct TimelineRowView: View {
    private let row: TimelineRow
    /// Whether a search led to this row.
    private let isFound: Bool
    private let context: RowContext
    @Bindable private var folds: Folds

    init(row: TimelineRow, isFound: Bool, context: RowContext) {
        self.row = row
        self.isFound = isFound
        self.context = context
        _folds = Bindable(wrappedValue: context.folds)
    }

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            if isFound && !row.continues { Badge(label: "Found here", tone: .warning) }
            content
        }
        .padding(.horizontal, isFound ? Theme.Space.small : 0)
        .background(Theme.color(of: .warning).opacity(isFound ? 0.1 : 0), in: Theme.controlShape)
        .padding(.top, row.continues || row.content == .actions ? 0 : 12)
    }

    @ViewBuilder private var content: some View {
        switch row.content {
        case .prompt(let messageID, let text, let delivery):
            PromptView(messageID: messageID, text: text, delivery: delivery, chat: context.chat) { menuItems }
        case .files(let names):
            FileNames(names: names)
        case .reply(let markdown):
            SafeMarkdown(
                markdown: ReplyMarkdown.prepared(markdown), workspace: context.workspace,
                folder: context.chat?.session?.projectPath ?? ""
            )
            .besideRail(gap: row.continues)
            .contextMenu { menuItems }
        case .code(let piece):
            CodePieceView(piece: piece) { context.code(startingAt: row.id) }
                .besideRail(gap: row.continues && piece.isFirst)
        case .thinking(let thinking):
            ThinkingView(thinking: thinking, isOpen: isOpen)
        case .tool(let call):
            ToolCallView(call: call, row: row, context: context, isOpen: isOpen)
        case .steps(let steps):
            FoldedStepsView(steps: steps, context: context, isOpen: isOpen)
        case .retry:
            if let actions = context.chat?.actions, let id = row.messageID {
                Button("Try again") { Task { await actions.retry(id) } }.buttonStyle(.bordered)
            }
        case .checklist(let list):
            ChecklistView(list: list).contextMenu { menuItems }
        case .image(let address):
            PictureRow(address: address, isUsers: row.isUsers, workspace: context.workspace).contextMenu { menuItems }
        case .approval(let card):
            if let chat = context.chat { ApprovalView(model: chat.approval(for: card)).id(card.revision) }
        case .notice(let text, let tone):
            NoticeView(text: text, tone: tone)
        case .wholeText(let address):
            Button(Phrase.wholeText) { context.workspace.navigation.present(.wholeOutput(address)) }
                .buttonStyle(.bordered)
                .frame(maxWidth: .infinity, alignment: row.isUsers ? .trailing : .leading)
        case .continuation(let offer):
            if let chat = context.chat { ContinuationView(offer: offer, chat: chat) }
        case .activity(let since, let tokens):
            ActivityView(since: since, tokens: tokens)
        case .changes(let changes, let messageID):
            if let summary = changes.summary {
                let query = ChangeQuery(since: .turn, messageId: messageID)
                NavigationLink(value: Navigation.Screen.review(sessionID: context.sessionID, query: query)) {
                    Label(summary, systemImage: "plus.forwardslash.minus").font(.footnote).frame(
                        minHeight: Theme.tapSize)
                }
            }
            Note(changes.note, tone: .neutral)
        case .actions:
            // It hangs in the gap below the reply, and so takes no row of its own.
            Color.clear.frame(height: 0).overlay(alignment: .trailing) {
                MessageMenu(row: row, actions: context.chat?.actions)
            }
        }
    }

    private var isOpen: Binding<Bool> { $folds[row.id, isFound: isFound || row.startsOpen] }

    private var menuItems: some View { MessageMenuItems(row: row, actions: context.chat?.actions) }
}

extension View {
    /// The gap is inside the rail, so that the rows of one reply share an unbroken line.
    fileprivate func besideRail(gap: Bool) -> some View {
        padding(.top, gap ? 12 : 0)
            .padding(.leading, 12)
            .overlay(alignment: .leading) { Theme.accent.frame(width: 2) }
    }
}

private struct FoldedStepsView: View {
    let steps: FoldedSteps
    let context: RowContext
    @Binding var isOpen: Bool

    var body: some View {
        DisclosureGroup(isExpanded: $isOpen) {
            ForEach(steps.rows) { row in TimelineRowView(row: row, isFound: false, context: context) }
        } label: {
            Text(steps.summary).font(.subheadline).frame(minHeight: Theme.tapSize)
        }
        .tint(Theme.secondaryText)
    }
}

private struct PromptView<MenuItems: View>: View {
    let messageID: String
    let text: String
    let delivery: Delivery?
    let chat: ChatModel?
    @ViewBuilder let menuItems: MenuItems

    var body: some View {
        VStack(alignment: .trailing, spacing: Theme.Space.tiny) {
            if !text.isEmpty {
                Text(text)
                    .padding(.horizontal, Theme.Space.medium)
                    .padding(.vertical, Theme.Space.small)
                    .background(delivery == nil ? Theme.tint : Theme.input, in: Theme.bubbleShape)
                    .contextMenu { menuItems }
                    .accessibilityHint(chat == nil ? "The subagent’s task" : "Your message")
            }
            if let delivery, let chat {
                HStack {
                    Text(ChatWording.label(of: delivery)).foregroundStyle(Theme.secondaryText)
                    if delivery == .unsent {
                        Button(Phrase.takeBack) { Task { await chat.takeBackUnsent() } }
                        Button("Retry") { Task { await chat.resend(text, messageID: messageID) } }
                    } else {
                        Button("Edit") { Task { await chat.unqueue(messageID, edits: true) } }
                        Button("Cancel") { Task { await chat.unqueue(messageID, edits: false) } }
                    }
                }
                .buttonStyle(.bordered)
                .font(.footnote)
            }
        }
        .padding(.leading, Theme.Space.large)
        .frame(maxWidth: .infinity, alignment: .trailing)
    }
}

private struct ContinuationView: View {
    let offer: ContinueOffer
    let chat: ChatModel

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Note(offer.note(in: .current), tone: .neutral)
            Button(offer.label(in: .current)) { Task { await chat.accept(offer) } }
                .buttonStyle(WideButtonStyle(isProminent: offer.afterLimit != false))
        }
    }
}

private struct FileNames: View {
    let names: [String]

    var body: some View {
        VStack(alignment: .trailing, spacing: Theme.Space.tiny) {
            ForEach(names.indices, id: \.self) { index in
                Label(names[index], systemImage: "paperclip")
                    .font(.footnote)
                    .padding(Theme.Space.small)
                    .background(Theme.input, in: Theme.controlShape)
            }
        }
        .frame(maxWidth: .infinity, alignment: .trailing)
    }
}

private struct ThinkingView: View {
    let thinking: Thinking
    @Binding var isOpen: Bool

    var body: some View {
        DisclosureGroup(isExpanded: $isOpen) {
            if thinking.isStreaming {
                Text("… " + thinking.markdown).frame(maxWidth: .infinity, alignment: .leading)
            } else {
                ScrollView { SafeMarkdown(markdown: thinking.markdown).textSelection(.enabled) }.frame(maxHeight: 360)
            }
        } label: {
            Text(thinking.title).frame(minHeight: Theme.tapSize)
        }
        .font(.footnote)
        .foregroundStyle(Theme.secondaryText)
        .tint(Theme.secondaryText)
    }
}

private struct ActivityView: View {
    let since: Date?
    let tokens: String?
    @Environment(\.accessibilityReduceMotion) private var reducesMotion

    var body: some View {
        HStack(spacing: Theme.Space.small) {
            if !reducesMotion { ProgressView().accessibilityHidden(true) }
            Text("Working")
            // The seconds and the tokens are hidden from screen readers.
            if let since { Text(since, style: .timer).monospaced().accessibilityHidden(true) }
            if let tokens { Text(tokens).accessibilityHidden(true) }
        }
        .font(.footnote)
        .foregroundStyle(Theme.secondaryText)
    }
}

private struct NoticeView: View {
    let text: String
    let tone: Tone

    var body: some View {
        let isAlarming = tone == .warning || tone == .error
        Sentence(text)
            .font(.footnote)
            .foregroundStyle(Theme.color(of: tone))
            .textSelection(.enabled)
            .padding(isAlarming ? Theme.Space.small : 0)
            .frame(maxWidth: .infinity, alignment: tone == .neutral ? .center : .leading)
            .background(Theme.color(of: tone).opacity(isAlarming ? 0.1 : 0), in: Theme.controlShape)
    }
}
