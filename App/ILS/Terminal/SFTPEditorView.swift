import ILSPresentation
import ILSScreens
import SwiftUI

struct SFTPEditorView: View {
    @Bindable var model: SFTPEditorModel
    @Environment(\.dismiss) private var dismiss

    var body: some View {
        NavigationStack {
            VStack(alignment: .leading, spacing: Theme.Space.small) {
                if let conflict = model.conflict { choices(for: conflict) }
                if model.state == .loaded {
                    CodeEditor(label: model.title, text: $model.text)
                    WorkStatus(progress: model.isSaving ? "Saving" : nil, failure: model.problem)
                    Note(model.status, tone: .neutral)
                } else {
                    LoadStateView(state: model.state) { await model.load() }
                }
            }
            .padding(Theme.Space.small)
            .navigationTitle(model.title)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .cancellationAction) {
                    Button("Close") { if model.hasUnsavedChanges { model.isAskingToLeave = true } else { dismiss() } }
                }
                ToolbarItem(placement: .confirmationAction) {
                    Button("Save") { Task { await model.save() } }
                        .keyboardShortcut("s", modifiers: .command)
                        .disabled(!model.canSave)
                }
            }
        }
        .task { await model.load() }
        .interactiveDismissDisabled(model.hasUnsavedChanges)
        .asking(Phrase.unsavedChanges, isPresented: $model.isAskingToLeave) {
            Button("Keep them on this phone") { dismiss() }
            Button("Discard changes", role: .destructive) {
                model.discard()
                dismiss()
            }
        }
    }

    private func choices(for conflict: SFTPEditorModel.Conflict) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Note(conflict.warning).onAppear { Phone.announce(conflict.warning) }
            if let theirs = conflict.text {
                NavigationLink {
                    ScrollView { CodeBlock(code: theirs, language: nil) }.navigationTitle("The file now")
                } label: {
                    Text("Show the file as it is now")
                }
            }
            Button(Phrase.overwrite) { Task { await model.keepMine() } }
            Button("Discard mine", role: .destructive) { model.takeTheirs() }
        }
        .buttonStyle(.bordered)
    }
}
