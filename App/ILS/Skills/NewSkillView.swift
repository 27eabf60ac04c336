import ILSPresentation
import ILSScreens
import SwiftUI

struct NewSkillView: View {
    @State private var model: NewSkillModel

    init(isSubagent: Bool = false, workspace: Workspace) {
        _model = State(initialValue: NewSkillModel(isSubagent: isSubagent, in: workspace))
    }

    var body: some View {
        EditingFrame(
            title: model.title, hasUnsavedChanges: model.hasUnsavedChanges, canSave: model.canSave,
            isAsking: $model.isAskingToLeave, cancel: { model.cancel() }, save: { await model.save() },
            discard: { model.discard() }, content: { sections }
        )
        .task { await model.load() }
    }

    @ViewBuilder private var sections: some View {
        ProblemSection(problem: model.problem)
        Section {
            TextField("Name", text: $model.draft.name).codeInput()
            TextField("Description", text: $model.draft.description, axis: .vertical)
        } footer: {
            Text(model.hint)
        }
        Section("Instructions") {
            CodeEditor(label: "Instructions", text: $model.draft.instructions).frame(height: 240)
        }
        if model.canChooseProject { Toggle(isOn: $model.isForProject) { Text("Only in the chosen project") } }
    }
}
