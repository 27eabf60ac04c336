import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Where a row stands.
struct RowContext {
    let sessionID: String
    let workspace: Workspace
    /// Nil among a subagent's steps, where there is nothing to answer or send again.
    let chat: ChatModel?
}

struct TimelineRowView: View {
    let content: TimelineRow.Content
    /// Whether a search led to this row.
    let isFound: Bool
    let context: RowContext

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            if isFound { Badge(label: "Found here", tone: .warning) }
            row
        }
        .padding(isFound ? Theme.Space.small : 0)
        .background(Theme.color(of: .warning).opacity(isFound ? 0.1 : 0), in: Theme.cardShape)
    }

    @ViewBuilder private var row: some View {
        switch content {
        case .prompt(let messageID, let text, let delivery):
            PromptView(messageID: messageID, text: text, delivery: delivery, chat: context.chat)
        case .reply(let markdown):
            ReplyView(markdown: markdown)
        case .thinking(let text, let isStreaming):
            ThinkingView(text: text, isOpen: isStreaming)
        case .tool(let call):
            ToolCallView(call: call, isOpen: isFound, context: context)
        case .image(let address):
            PictureRow(address: address, workspace: context.workspace)
        case .approval(let card):
            if let chat = context.chat { ApprovalView(model: chat.approval(for: card)) }
        case .notice(let text, let tone):
            NoticeView(text: text, tone: tone)
        case .activity(let label):
            HStack(spacing: Theme.Space.small) {
                ProgressView().accessibilityHidden(true)
                Text(label).font(.footnote).foregroundStyle(Theme.secondaryText)
            }
        }
    }
}

private struct PromptView: View {
    let messageID: String
    let text: String
    let delivery: Delivery?
    let chat: ChatModel?

    var body: some View {
        VStack(alignment: .trailing, spacing: Theme.Space.tiny) {
            Text(text)
                .padding(.horizontal, Theme.Space.medium)
                .padding(.vertical, Theme.Space.small)
                .background(delivery == nil ? Theme.tint : Theme.input, in: Theme.bubbleShape)
                .contextMenu { CopyButton(text: text) }
                .accessibilityHint(chat == nil ? "The subagent’s task" : "Your message")
            if let delivery, let chat {
                HStack {
                    Text(ChatWording.label(of: delivery)).foregroundStyle(Theme.secondaryText)
                    if delivery == .unsent {
                        Button(Phrase.takeBack) { Task { await chat.takeBackUnsent() } }
                        Button("Retry") { Task { await chat.resend(text, messageID: messageID) } }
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

private struct ReplyView: View {
    let markdown: String

    var body: some View {
        SafeMarkdown(markdown: markdown)
            .padding(.leading, 12)
            .overlay(alignment: .leading) { Theme.accent.frame(width: 2) }
            .contextMenu { CopyButton(text: markdown) }
    }
}

private struct ThinkingView: View {
    private let text: String
    @State private var isOpen: Bool

    init(text: String, isOpen: Bool) {
        self.text = text
        _isOpen = State(initialValue: isOpen)
    }

    var body: some View {
        DisclosureGroup("Thinking", isExpanded: $isOpen) {
            Text(text).textSelection(.enabled).frame(maxWidth: .infinity, alignment: .leading)
        }
        .font(.footnote)
        .foregroundStyle(Theme.secondaryText)
        .tint(Theme.secondaryText)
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

struct CopyButton: View {
    let text: String

    var body: some View {
        Button("Copy", systemImage: "doc.on.doc") { Phone.copy(text) }
    }
}
