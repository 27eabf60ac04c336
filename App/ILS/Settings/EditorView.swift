import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct EditorView: View {
    private let workspace: Workspace
    @State private var model: EditorModel

    init(file: EditedFile, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: EditorModel(file, in: workspace))
    }

    var body: some View {
        EditingFrame(
            title: model.file.title, hasUnsavedChanges: model.hasUnsavedChanges, canSave: model.canSave,
            isAsking: $model.isAskingToLeave, cancel: { model.cancel() }, save: { await model.save() },
            discard: { model.discard() }, content: { sections }
        )
        .task(id: model.query) { await model.load() }
        .task(id: model.draft.text) { await model.validate() }
        .task { await model.loadModels() }
    }

    @ViewBuilder private var sections: some View {
        ProblemSection(problem: model.problem)
        if let theirs = model.conflict { conflict(with: theirs) }
        if model.file.scope != nil { place }
        if model.state == .loaded {
            if model.file.isSettings { quickSettings }
            text
        } else {
            LoadStateView(state: model.state) { await model.load() }
        }
    }

    private var place: some View {
        Section {
            ScopePicker(scope: $model.scope)
            if model.scope != .user { ProjectPicker(workspace: workspace) }
        } footer: {
            if model.hasUnsavedChanges { Text("Save or discard your changes to open another scope.") }
        }
        .disabled(model.hasUnsavedChanges)
    }

    private var text: some View {
        Section {
            Note(model.draft.saved.caution)
            CodeEditor(label: model.file.title, text: $model.draft.text, language: model.file.language).frame(
                height: 320)
            if let validity = model.validity { Note(validity.text, tone: validity.tone) }
            if model.file.isSettings {
                SecretsButton(showsSecrets: model.showsSecrets) { await model.toggleSecrets() }.disabled(
                    model.hasUnsavedChanges)
            }
        } footer: {
            VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                Text(model.draft.saved.path).font(Theme.smallCode)
                if model.file.isSettings { Sentence(Phrase.maskedSecrets) }
            }
        }
    }

    private var quickSettings: some View {
        Section {
            Picker("Model", selection: $model.draft.model) {
                ForEach(model.modelChoices) { choice in Text(choice.label).tag(choice.id) }
            }
            Toggle(isOn: $model.draft.thinks) { Text(Phrase.extendedThinking) }
            Toggle(isOn: $model.draft.attributes) { Text(Phrase.coAuthor) }
        } header: {
            Text(Phrase.quickSettingsTitle)
        } footer: {
            Text(Phrase.quickSettings)
        }
        .disabled(!model.canUseQuickSettings)
    }

    private func conflict(with theirs: ConfigText) -> some View {
        let warning = "This file has changed since you began. Your text is still below."
        return Section {
            Note(warning).onAppear { Phone.announce(warning) }
            NavigationLink {
                ScrollView { CodeBlock(code: theirs.text, language: nil) }.navigationTitle("The file now")
            } label: {
                Text("Show the file as it is now")
            }
            Button(Phrase.overwrite) { Task { await model.keepMine() } }
            Button("Discard mine and load it", role: .destructive) { model.takeTheirs() }
        }
    }
}
