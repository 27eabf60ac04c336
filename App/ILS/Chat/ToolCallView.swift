import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ToolCallView: View {
    let call: ToolCall
    let row: TimelineRow
    let context: RowContext
    @Binding var isOpen: Bool
    @State private var showsSteps = false

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            card
            if let task = call.task, let lines = task.lastLines {
                NavigationLink(value: Navigation.Screen.task(task.id, sessionID: context.sessionID)) {
                    OutputText(runs: lines.runs).font(Theme.smallCode).multilineTextAlignment(.leading).codeBox()
                }
            }
        }
    }

    private var card: some View {
        DisclosureGroup(isExpanded: $isOpen) {
            details.padding(.bottom, Theme.Space.small)
        } label: {
            HStack(spacing: Theme.Space.small) {
                Text(call.name).font(.subheadline.weight(.semibold)).foregroundStyle(Theme.text)
                Text(call.subject).font(Theme.code).foregroundStyle(Theme.secondaryText)
                Spacer()
                Badge(label: call.status, tone: call.progress.tone).layoutPriority(1)
                if let task = call.task, task.isRunning {
                    Text(task.startedAt, style: .timer).font(.caption).foregroundStyle(Theme.secondaryText)
                }
            }
            .lineLimit(1)
            .frame(minHeight: Theme.tapSize)
            .accessibilityElement(children: .combine)
        }
        .tint(Theme.secondaryText)
        .padding(.horizontal, 12)
        .card(border: call.progress == .failed ? Theme.color(of: .error) : Theme.border)
    }

    private var details: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            ToolFieldsView(fields: call.details)
            DiffView(lines: call.diff)
            if let output = call.output { ToolOutputView(output: output) }
            if let address = call.wholeOutput {
                Button(Phrase.wholeOutput) { context.workspace.navigation.present(.wholeOutput(address)) }
                    .buttonStyle(WideButtonStyle())
            }
            if let task = call.task, task.hasOutput, task.isRunning || call.output == nil {
                NavigationLink(value: Navigation.Screen.task(task.id, sessionID: context.sessionID)) {
                    Text(TaskPhrase.allOutput)
                }
                .buttonStyle(WideButtonStyle())
            }
            if let name = call.subagent {
                if showsSteps {
                    SubagentSteps(name: name, progress: call.progress, context: context)
                } else {
                    Button(Phrase.subagentSteps) { showsSteps = true }.buttonStyle(WideButtonStyle())
                }
            }
            MessageMenu(row: row, actions: context.chat?.actions)
        }
    }
}

private struct ToolOutputView: View {
    let output: ToolCall.Output
    @State private var showsAll = false

    var body: some View {
        LabelledCode(label: output.label) { OutputText(runs: showsAll ? output.whole ?? output.start : output.start) }
        if output.whole != nil {
            Button(showsAll ? "Show less" : output.moreLabel) { showsAll.toggle() }.buttonStyle(WideButtonStyle())
        }
    }
}

struct ToolFieldsView: View {
    let fields: [ToolField]

    var body: some View {
        // By position: two members of an input can have the same label, and neither may be left out.
        ForEach(fields.indices, id: \.self) { index in
            LabelledCode(label: fields[index].label) { Text(fields[index].value) }
        }
    }
}

private struct LabelledCode<Content: View>: View {
    let label: String
    @ViewBuilder let content: Content

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            Text(label).font(.caption.weight(.semibold)).foregroundStyle(Theme.secondaryText)
            content.font(Theme.code).textSelection(.enabled).codeBox()
        }
    }
}

extension View {
    fileprivate func codeBox() -> some View {
        frame(maxWidth: .infinity, alignment: .leading)
            .padding(Theme.Space.small)
            .background(Theme.input, in: Theme.controlShape)
    }
}
