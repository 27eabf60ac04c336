import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ComposerView: View {
    let chat: ChatModel
    @Bindable var composer: ComposerModel

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            if let count = chat.sessionState.backgroundTasks {
                Text(ChatWording.backgroundTasks(count)).font(.footnote).foregroundStyle(Theme.secondaryText)
            }
            HStack(alignment: .bottom, spacing: Theme.Space.small) {
                TextField("Message", text: $composer.text, axis: .vertical)
                    .lineLimit(1...8)
                    .padding(.horizontal, Theme.Space.medium)
                    .padding(.vertical, 11)
                    .background(Theme.input, in: RoundedRectangle(cornerRadius: Theme.tapSize / 2))
                stopButton
                sendButton
            }
        }
        .padding(.horizontal, Theme.Space.medium)
        .padding(.vertical, Theme.Space.small)
        .background(Theme.canvas)
        .sensoryFeedback(.impact, trigger: composer.sentCount)
    }

    @ViewBuilder private var stopButton: some View {
        if let label = chat.stopLabel {
            RoundButton(label: label, symbol: "stop.fill", foreground: Theme.canvas, background: Theme.text) {
                await chat.stop()
            }
        }
    }

    private var sendButton: some View {
        RoundButton(
            label: "Send", symbol: "arrow.up", foreground: composer.canSend ? Theme.canvas : Theme.disabledText,
            background: composer.canSend ? Theme.accent : Theme.input
        ) {
            await chat.send()
        }
        .disabled(!composer.canSend)
    }
}

struct RoundButton: View {
    let label: String
    let symbol: String
    let foreground: Color
    let background: Color
    let action: @MainActor () async -> Void

    var body: some View {
        Button {
            Task { await action() }
        } label: {
            Image(systemName: symbol)
                .font(.headline)
                .foregroundStyle(foreground)
                .frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
                .background(background, in: Circle())
        }
        .accessibilityLabel(label)
    }
}
