import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Starts a session by typing.
struct TaskComposerSection: View {
    @Bindable var model: HomeModel
    let workspace: Workspace

    var body: some View {
        Section {
            if !workspace.machines.choices.isEmpty {
                ChoicePicker(
                    title: "Run on", selection: $model.serverID, choices: Array(workspace.machines.choices.dropFirst()))
            }
            if model.projects.isEmpty {
                NewSessionButton(workspace: workspace)
            } else {
                TextField(HomePhrase.taskPrompt, text: $model.text, axis: .vertical).lineLimit(2...8)
                ScrollView(.horizontal) { chips }
                HStack(spacing: Theme.Space.small) {
                    Button("More options") { workspace.navigation.present(.newSession()) }.buttonStyle(
                        WideButtonStyle())
                    Button("Start") { Task { await model.start() } }
                        .buttonStyle(WideButtonStyle(isProminent: true))
                        .disabled(!model.canStart)
                }
            }
        }
        .listRowBackground(Theme.card)
    }

    private var chips: some View {
        HStack(spacing: Theme.Space.small) {
            Picker("Project", selection: $model.path) {
                ForEach(model.projects) { project in Text(project.name).tag(project.path) }
            }
            Picker("Model", selection: $model.form.model) {
                ForEach(model.modelChoices) { choice in Text(choice.label).tag(choice.id) }
            }
            Picker("Permissions", selection: $model.form.modeChoice) {
                ForEach(model.modeChoices) { choice in Text(choice.label).tag(choice.id) }
            }
            Button("Worktree", systemImage: model.form.usesWorktree ? "checkmark.circle.fill" : "circle") {
                model.form.usesWorktree.toggle()
            }
            .buttonStyle(.bordered)
            .accessibilityAddTraits(model.form.usesWorktree ? .isSelected : [])
        }
        .labelsHidden()
    }
}
