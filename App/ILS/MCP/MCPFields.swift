import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct MCPFields: View {
    @Bindable var model: MCPFormModel
    let workspace: Workspace

    var body: some View {
        Section {
            TextField("Name", text: $model.form.name).codeInput()
            Note(model.nameProblem, tone: .error)
            Picker("Type", selection: $model.form.type) {
                ForEach(MCPForm.types) { type in Text(type.label).tag(MCPTransport(rawValue: type.id)) }
            }
            if model.form.isRemote {
                TextField("Address", text: $model.form.url).verbatimInput().keyboardType(.URL)
            } else {
                TextField("Command", text: $model.form.command).codeInput()
            }
            ForEach(model.hints, id: \.self) { hint in Note(hint, tone: .neutral) }
            if !model.isNew {
                SecretsButton(showsSecrets: model.showsSecrets) { await model.toggleSecrets() }.disabled(
                    model.hasUnsavedChanges)
            }
        } footer: {
            if !model.isNew { Sentence(Phrase.maskedSecrets) }
        }
        if model.form.isRemote {
            lines("Headers", $model.form.headers, hint: Phrase.mcpHeaders)
        } else {
            lines("Arguments", $model.form.arguments, hint: Phrase.mcpArguments)
            lines("Variables", $model.form.variables, hint: Phrase.mcpVariables)
        }
        if model.isNew {
            Section("Scope") {
                ScopePicker(scope: $model.form.scope)
                if model.form.scope != .user { ProjectPicker(workspace: workspace) }
            }
        }
    }

    private func lines(_ title: String, _ text: Binding<String>, hint: String) -> some View {
        Section {
            CodeEditor(label: title, text: text).frame(height: 110)
        } header: {
            Text(title)
        } footer: {
            Sentence(hint)
        }
    }
}
