import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ApprovalView: View {
    @State private var model: ApprovalModel

    init(model: ApprovalModel) { _model = State(initialValue: model) }

    var body: some View {
        VStack(alignment: .leading, spacing: 12) {
            Text(model.card.title).font(.headline).accessibilityAddTraits(.isHeader)
            ToolFieldsView(fields: model.card.notes)
            subject
            if !model.card.modes.isEmpty { modePicker }
            if let reminder = model.card.reminder { Text(reminder).font(.subheadline.weight(.semibold)) }
            if model.card.takesReason {
                TextField(model.card.reasonLabel, text: $model.reason).textFieldStyle(.roundedBorder)
            }
            HStack(spacing: Theme.Space.small) {
                button(model.card.denyLabel, for: .deny).disabled(!model.canDecide)
                button(model.card.allowLabel, for: .allow).disabled(!model.canAllow)
            }
            if let always = model.card.always {
                button(Phrase.alwaysAllow, for: .allowAlways).disabled(!model.canAllow).accessibilityHint(always)
                Text(always).font(.footnote).foregroundStyle(Theme.secondaryText)
            }
        }
        .padding(Theme.Space.medium)
        .card(border: Theme.accent)
        .task { await model.appear() }
    }

    @ViewBuilder private var subject: some View {
        switch model.card.subject {
        case .fields(let fields, let diff):
            ToolFieldsView(fields: fields)
            DiffView(lines: diff)
        case .plan(let markdown):
            SafeMarkdown(markdown: markdown)
        case .link(let url):
            Text(url.absoluteString).font(Theme.code).textSelection(.enabled)
            Link("Open " + (url.host ?? ""), destination: url).buttonStyle(WideButtonStyle())
        case .questions:
            ForEach(model.answers.indices, id: \.self) { index in QuestionView(answer: $model.answers[index]) }
        }
    }

    private var modePicker: some View {
        LabeledContent(Phrase.afterApproval) {
            Picker(Phrase.afterApproval, selection: $model.mode) {
                ForEach(model.card.modes, id: \.self) { mode in Text(mode.label).tag(mode) }
            }
        }
    }

    private func button(_ label: String, for decision: PermissionDecision) -> some View {
        Button(label) { Task { await model.decide(decision) } }
            .buttonStyle(WideButtonStyle(isProminent: decision == .allow))
    }
}

private struct QuestionView: View {
    @Binding var answer: ApprovalModel.Answer

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(answer.question.title)
            ForEach(answer.question.options, id: \.label) { option in row(for: option) }
            if let label = answer.question.typedLabel {
                TextField(label, text: $answer.typed).textFieldStyle(.roundedBorder)
            }
        }
    }

    private func row(for option: ApprovalCard.Question.Option) -> some View {
        let isChosen = answer.isChosen(option.label)
        return Button {
            answer.toggle(option.label)
        } label: {
            HStack(spacing: 12) {
                Image(systemName: isChosen ? "checkmark.circle.fill" : "circle")
                    .foregroundStyle(isChosen ? Theme.accent : Theme.secondaryText)
                    .accessibilityHidden(true)
                VStack(alignment: .leading) {
                    Text(option.title)
                    if let description = option.description {
                        Text(description).font(.footnote).foregroundStyle(Theme.secondaryText)
                    }
                    if let preview = option.preview { Text(preview).font(Theme.smallCode) }
                }
                Spacer()
            }
            .frame(minHeight: Theme.tapSize)
            .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityAddTraits(isChosen ? .isSelected : [])
    }
}
