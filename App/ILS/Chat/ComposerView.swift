import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ComposerView: View {
    let chat: ChatModel
    @Bindable var composer: ComposerModel

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            if let next = chat.schedules.first {
                Button(next.line(in: .current), systemImage: "clock") { chat.showSchedules() }
                    .font(.footnote)
                    .lineLimit(1)
                    .tint(Theme.secondaryText)
            }
            if chat.canDenyWithText {
                Button(HomePhrase.denyAndSay) { Task { await chat.denyWithText() } }.buttonStyle(WideButtonStyle())
            }
            SuggestionList(model: chat.suggestions)
            AttachmentChips(composer: composer)
            HStack(alignment: .bottom, spacing: Theme.Space.small) {
                TextField(Phrase.composerPrompt, text: $composer.text, axis: .vertical)
                    .lineLimit(1...8)
                    .padding(.horizontal, Theme.Space.medium)
                    .padding(.vertical, 11)
                    .background(Theme.input, in: RoundedRectangle(cornerRadius: Theme.tapSize / 2))
                    .accessibilityIdentifier("composer")
                stopButton
                sendButton
            }
            tools
        }
        .padding(.horizontal, Theme.Space.medium)
        .padding(.top, Theme.Space.small)
        .background(Theme.canvas)
        .sensoryFeedback(.impact, trigger: composer.sentCount)
        .task(id: chat.suggestions.request) { await chat.suggestions.load() }
    }

    private var tools: some View {
        HStack(spacing: Theme.Space.small) {
            AttachButton(composer: composer)
            Button {
                chat.suggestions.toggle()
            } label: {
                Image(systemName: "command").frame(minWidth: Theme.tapSize, minHeight: Theme.tapSize)
            }
            .accessibilityLabel("Commands")
            Spacer()
            if let session = chat.session {
                option(session.modelButtonLabel, of: .models)
                option(session.effortLabel, of: .efforts)
                option(session.permissionMode.label, of: .modes)
            }
        }
        .tint(Theme.secondaryText)
    }

    private func option(_ label: String, of group: Suggestion.Group) -> some View {
        Button {
            chat.suggestions.toggle(group)
        } label: {
            Text(label).font(.footnote).lineLimit(1).padding(Theme.Space.tiny).frame(minHeight: Theme.tapSize)
        }
        .accessibilityLabel(group.rawValue + ": " + label)
    }

    @ViewBuilder private var stopButton: some View {
        if let label = chat.stopLabel {
            RoundButton(label: label, symbol: "stop.fill", foreground: Theme.canvas, background: Theme.text) {
                await chat.stop()
            }
            .accessibilityIdentifier("stop")
        }
    }

    private var sendButton: some View {
        RoundButton(
            label: composer.isCommand ? "Run" : "Send", symbol: "arrow.up",
            foreground: composer.canSend ? Theme.canvas : Theme.disabledText,
            background: composer.canSend ? Theme.accent : Theme.input
        ) {
            await chat.send()
        }
        .disabled(!composer.canSend)
        .accessibilityIdentifier("send")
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
