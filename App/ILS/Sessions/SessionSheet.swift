import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct NewSessionView: View {
    @State private var model: SessionFormModel

    init(folder: String?, workspace: Workspace) {
        _model = State(initialValue: SessionFormModel(sessionID: nil, folder: folder, in: workspace))
    }

    var body: some View {
        SessionSheet(title: Phrase.newSession, saveLabel: "Start", model: model) {
            Section("Folder") {
                NavigationLink {
                    FolderPickerView(model: model.folder)
                } label: {
                    Text(model.folder.path).font(Theme.code).lineLimit(2).truncationMode(.head)
                }
            }
            Section {
                Toggle(isOn: $model.form.usesWorktree) { Text(Phrase.worktree) }
            } footer: {
                Text(Phrase.worktreeHint)
            }
        }
        .confirmationDialog(model.trustQuestion, isPresented: $model.isConfirmingTrust, titleVisibility: .visible) {
            Button("Trust and start") { Task { await model.save(trusting: true) } }
        }
    }
}

struct SessionInfoView: View {
    @State private var model: SessionFormModel

    init(sessionID: String, workspace: Workspace) {
        _model = State(initialValue: SessionFormModel(sessionID: sessionID, in: workspace))
    }

    var body: some View {
        SessionSheet(title: "Session", saveLabel: "Save", model: model) {
            Section {
                FactRows(facts: model.session?.facts ?? [])
            }
        }
    }
}

/// A session's name and options, under a first section that differs between the two sheets.
private struct SessionSheet<Top: View>: View {
    let title: String
    let saveLabel: String
    @Bindable var model: SessionFormModel
    @ViewBuilder let top: Top

    var body: some View {
        NavigationStack {
            Form {
                if model.state == .loaded {
                    ProblemSection(problem: model.problem)
                    top
                    basics
                    if model.hasOptions {
                        limits
                        systemPrompt
                    }
                } else {
                    LoadStateView(state: model.state) { await model.load() }
                }
            }
            .navigationTitle(title)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .cancellationAction) {
                    Button("Cancel") { model.close() }
                }
                ToolbarItem(placement: .confirmationAction) {
                    if model.isSaving {
                        ProgressView()
                    } else {
                        Button(saveLabel) { Task { await model.save() } }.disabled(!model.canSave)
                    }
                }
            }
        }
        .interactiveDismissDisabled(model.hasChanges || model.isSaving)
        .task { await model.run() }
    }

    private var basics: some View {
        Section {
            TextField("Name (optional)", text: $model.form.name)
            if model.hasOptions {
                Picker("Model", selection: $model.form.model) {
                    ForEach(model.modelChoices) { choice in Text(choice.label).tag(choice.id) }
                }
                Picker("Permissions", selection: $model.form.modeChoice) {
                    ForEach(model.modeChoices) { choice in Text(choice.label).tag(choice.id) }
                }
            }
        }
    }

    private var limits: some View {
        Section(Phrase.moreOptions) {
            Picker("Fallback model", selection: $model.form.fallbackModel) {
                ForEach(model.fallbackChoices) { choice in Text(choice.label).tag(choice.id) }
            }
            LabeledContent(Phrase.budget) {
                TextField(Phrase.noLimit, text: $model.form.budget)
                    .keyboardType(.decimalPad)
                    .multilineTextAlignment(.trailing)
            }
            LabeledContent(Phrase.stepLimit) {
                TextField(Phrase.noLimit, text: $model.form.maxTurns)
                    .keyboardType(.numberPad)
                    .multilineTextAlignment(.trailing)
            }
        }
    }

    private var systemPrompt: some View {
        Section {
            TextField(Phrase.systemPromptTitle, text: $model.form.systemPrompt, axis: .vertical).lineLimit(3...10)
        } footer: {
            Text(Phrase.systemPrompt)
        }
    }
}
