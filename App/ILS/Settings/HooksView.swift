import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct HooksView: View {
    private let workspace: Workspace
    @State private var model: HookListModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: HookListModel(in: workspace))
    }

    var body: some View {
        List {
            Section {
                ScopePicker(scope: $model.scope)
                if model.scope != .user { ProjectPicker(workspace: workspace) }
            }
            Note(model.list.value?.note)
            ForEach(model.hooks) { hook in
                EditableRow(
                    summary: RowSummary(title: hook.title, description: hook.definition.action, detail: hook.typeLabel),
                    note: hook.note, edit: { model.edit(hook) }, delete: { model.askToDelete(hook) })
            }
            LoadStateView(state: model.state) { await model.list.refresh() }.listRowBackground(Color.clear)
        }
        .navigationTitle("Hooks")
        .task(id: model.query) { await model.run() }
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                Button("Add a hook", systemImage: "plus") { model.edit(nil) }.disabled(!model.canAdd)
            }
        }
    }
}

struct HookFormView: View {
    @State var model: HookFormModel
    let events: [HookEvent]

    var body: some View {
        EditingFrame(
            title: model.title, hasUnsavedChanges: model.hasUnsavedChanges, canSave: model.canSave,
            isAsking: $model.isAskingToLeave, cancel: { model.cancel() }, save: { await model.save() },
            discard: { model.discard() }, content: { sections })
    }

    @ViewBuilder private var sections: some View {
        ProblemSection(problem: model.problem)
        Section {
            ChoicePicker(title: "Event", selection: $model.form.event, choices: model.form.choices(of: events))
            TextField("Matcher", text: $model.form.matcher).codeInput()
        } footer: {
            Sentence(HookForm.matcherHint)
        }
        Section {
            ChoicePicker(title: "Type", selection: $model.form.type, choices: HookForm.types)
            CodeEditor(label: HookForm.actionLabel, text: $model.form.action).frame(height: 120)
            if model.canReveal { SecretsButton(showsSecrets: false) { await model.reveal() } }
            TextField(HookForm.timeoutLabel, text: $model.form.timeout).codeInput()
        } footer: {
            Text(HookForm.warning)
        }
    }
}
