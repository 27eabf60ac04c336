import ILSPresentation
import ILSScreens
import SwiftUI

struct ToolCallView: View {
    private let call: ToolCall
    private let context: RowContext
    @State private var isOpen: Bool
    @State private var showsSteps = false

    init(call: ToolCall, isOpen: Bool, context: RowContext) {
        self.call = call
        self.context = context
        _isOpen = State(initialValue: isOpen)
    }

    var body: some View {
        DisclosureGroup(isExpanded: $isOpen) {
            details.padding(.bottom, 12)
        } label: {
            HStack(spacing: Theme.Space.small) {
                Text(call.name).font(.subheadline.weight(.semibold)).foregroundStyle(Theme.text)
                Text(call.subject).font(Theme.code).foregroundStyle(Theme.secondaryText)
                Spacer()
                Badge(label: call.progress.rawValue, tone: call.progress.tone).layoutPriority(1)
            }
            .lineLimit(1)
            .frame(minHeight: Theme.tapSize)
            .accessibilityElement(children: .combine)
        }
        .tint(Theme.secondaryText)
        .padding(.horizontal, 12)
        .card()
    }

    private var details: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            ToolFieldsView(fields: call.details)
            if let address = call.wholeOutput {
                Button(Phrase.wholeOutput) { context.workspace.navigation.present(.wholeOutput(address)) }
                    .buttonStyle(WideButtonStyle())
            }
            if let name = call.subagent {
                if showsSteps {
                    SubagentSteps(name: name, progress: call.progress, context: context)
                } else {
                    Button(Phrase.subagentSteps) { showsSteps = true }.buttonStyle(WideButtonStyle())
                }
            }
        }
    }
}

struct ToolFieldsView: View {
    let fields: [ToolField]

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            // By position: two members of an input can have the same label, and neither may be left out.
            ForEach(fields.indices, id: \.self) { index in
                Text(fields[index].label).font(.caption.weight(.semibold)).foregroundStyle(Theme.secondaryText)
                Text(fields[index].value)
                    .font(Theme.code)
                    .textSelection(.enabled)
                    .frame(maxWidth: .infinity, alignment: .leading)
                    .padding(Theme.Space.small)
                    .background(Theme.input, in: Theme.controlShape)
            }
        }
    }
}
