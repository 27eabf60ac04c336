import ILSPresentation
import ILSScreens
import SwiftUI

struct ProjectCommandsView: View {
    @State private var model: ProjectCommandsModel

    init(projectID: String, workspace: Workspace) {
        _model = State(initialValue: ProjectCommandsModel(projectID: projectID, in: workspace))
    }

    var body: some View {
        NavigationStack {
            Form {
                ProblemSection(problem: model.problem)
                if model.state == .loaded { fields } else { LoadStateView(state: model.state) { await model.load() } }
            }
            .navigationTitle(ProjectCommandsForm.title)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .cancellationAction) {
                    Button("Cancel") { model.close() }
                }
                ToolbarItem(placement: .confirmationAction) {
                    Button("Save") { Task { await model.save() } }.disabled(model.state != .loaded)
                }
            }
        }
        .task { await model.load() }
    }

    @ViewBuilder private var fields: some View {
        Section {
            command(ProjectCommandsForm.checkLabel, $model.form.command)
            ChoicePicker(
                title: ProjectCommandsForm.timeLimitLabel, selection: $model.form.timeLimit,
                choices: model.form.timeLimitChoices)
        } footer: {
            Text(ProjectCommandsForm.checkHint)
        }
        Section {
            Toggle(isOn: $model.form.runsUnasked) { Text(ProjectCommandsForm.runsUnaskedLabel) }
            if model.form.runsUnasked {
                ChoicePicker(
                    title: ProjectCommandsForm.fixLabel, selection: $model.form.fixAttempts,
                    choices: ProjectCommandsForm.fixChoices)
            }
        } footer: {
            Text(ProjectCommandsForm.runsUnaskedHint)
        }
        Section {
            command(ProjectCommandsForm.setupLabel, $model.form.setup)
        } footer: {
            Sentence(ProjectCommandsForm.setupHint)
        }
    }

    private func command(_ label: String, _ text: Binding<String>) -> some View {
        TextField(label, text: text).font(Theme.code).keyboardType(.asciiCapable).textInputAutocapitalization(.never)
            .autocorrectionDisabled()
    }
}
