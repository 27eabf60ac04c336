import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct TasksView: View {
    @State private var model: TasksModel

    init(sessionID: String, workspace: Workspace) {
        _model = State(initialValue: TasksModel(sessionID: sessionID, in: workspace))
    }

    var body: some View {
        List {
            if model.state != .loaded {
                LoadStateView(state: model.state) { await model.load() }
            } else if model.tasks.isEmpty {
                Text(TaskPhrase.empty).foregroundStyle(Theme.secondaryText)
            }
            ForEach(model.tasks) { task in
                Section {
                    TaskSummary(task: task, model: model)
                    links(of: task)
                }
            }
            Section {
                TextField("Port", text: $model.port).keyboardType(.numberPad)
                Button("Open") { model.openPort() }
            } header: {
                Text(TaskPhrase.otherPort)
            } footer: {
                Text(TaskPhrase.portHint)
            }
        }
        .navigationTitle(TaskPhrase.title)
        .navigationBarTitleDisplayMode(.inline)
        .task { await model.follow() }
    }

    @ViewBuilder private func links(of task: SessionTask) -> some View {
        if let lines = task.lastLines { OutputText(runs: lines.runs).font(Theme.smallCode) }
        if task.hasOutput {
            NavigationLink(value: Navigation.Screen.task(task.id, sessionID: model.sessionID)) {
                Text(TaskPhrase.allOutput)
            }
        } else if let name = task.toolUseId {
            NavigationLink(value: Navigation.Screen.subagent(sessionID: model.sessionID, name: name)) {
                Text(Phrase.subagentSteps)
            }
        }
        ForEach(task.ports, id: \.self) { port in
            NavigationLink(value: Navigation.Screen.preview(PreviewRequest(port: port), sessionID: model.sessionID)) {
                Text(TaskPhrase.open(port, among: task.ports))
            }
        }
    }
}

struct TaskOutputView: View {
    @State private var model: TasksModel

    init(taskID: String, sessionID: String, workspace: Workspace) {
        _model = State(initialValue: TasksModel(sessionID: sessionID, taskID: taskID, in: workspace))
    }

    var body: some View {
        VStack(spacing: 0) {
            if let task = model.task {
                TaskSummary(task: task, model: model).padding(Theme.Space.medium)
                output
            } else {
                LoadStateView(state: model.state) { await model.load() }
            }
        }
        .navigationTitle("Output")
        .navigationBarTitleDisplayMode(.inline)
        .task { await model.follow() }
    }

    private var output: some View {
        ScrollView {
            LazyVStack(alignment: .leading, spacing: 0) {
                if model.output.isEmpty { Note(TaskPhrase.noOutput, tone: .neutral) }
                if model.isOutputCut { Note(TaskPhrase.outputIsCut, tone: .neutral) }
                ForEach(model.output.indices, id: \.self) { index in
                    OutputText(runs: model.output[index]).font(Theme.smallCode).textSelection(.enabled)
                }
            }
            .padding(Theme.Space.medium)
        }
        .defaultScrollAnchor(.bottom)
    }
}

private struct TaskSummary: View {
    let task: SessionTask
    let model: TasksModel

    var body: some View {
        HStack(spacing: Theme.Space.small) {
            VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                Text(task.title).font(.subheadline.weight(.semibold))
                HStack(spacing: Theme.Space.small) {
                    Badge(label: task.badge.label, tone: task.badge.tone)
                    Text(task.details)
                    if task.isRunning { Text(task.startedAt, style: .timer).monospaced() }
                }
                .font(.caption)
                .foregroundStyle(Theme.secondaryText)
            }
            Spacer()
            if task.isRunning { Button("Stop") { Task { await model.stop(task) } }.buttonStyle(.bordered) }
        }
    }
}

/// What runs in the background, above the composer.
struct TaskBarView: View {
    let bar: TaskBar
    let sessionID: String

    var body: some View {
        HStack(spacing: Theme.Space.small) {
            NavigationLink(value: Navigation.Screen.tasks(sessionID: sessionID)) {
                Badge(label: "Running", tone: .active)
                Text(bar.label).font(.footnote).foregroundStyle(Theme.secondaryText).lineLimit(1)
            }
            Spacer()
            ForEach(bar.ports, id: \.self) { port in
                NavigationLink(value: Navigation.Screen.preview(PreviewRequest(port: port), sessionID: sessionID)) {
                    Text(TaskPhrase.open(port, among: bar.ports))
                }
                .buttonStyle(.bordered)
                .font(.footnote)
            }
        }
        .frame(minHeight: Theme.tapSize)
        .padding(.horizontal, Theme.Space.medium)
        .background(Theme.canvas)
    }
}
