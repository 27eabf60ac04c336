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
            FolderSections(folder: model.folder, usesWorktree: $model.form.usesWorktree)
            if model.form.usesWorktree { WorktreeBranchSection(form: $model.form) }
        }
        .asking(model.trustQuestion, isPresented: $model.isConfirmingTrust) {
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
                    Section { TextField("Name (optional)", text: $model.form.name) }
                    if model.hasOptions {
                        SessionOptionSections(form: $model.form, models: model.models, modeChoices: model.modeChoices)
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

}
