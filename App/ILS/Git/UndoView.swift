import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct UndoView: View {
    @State private var model: UndoModel

    init(target: UndoTarget, sessionID: String, workspace: Workspace) {
        _model = State(initialValue: UndoModel(target, sessionID: sessionID, in: workspace))
    }

    var body: some View {
        NavigationStack {
            Form {
                ProblemSection(problem: model.problem)
                Section {
                    Text(model.target.explanation).font(.subheadline)
                    ForEach(model.preview.value?.notes ?? [], id: \.self) { note in Note(note, tone: .warning) }
                }
                Section { files }
            }
            .navigationTitle(model.target.title)
            .navigationBarTitleDisplayMode(.inline)
            .toolbar {
                ToolbarItem(placement: .cancellationAction) {
                    Button("Cancel") { model.close() }
                }
                ToolbarItem(placement: .confirmationAction) {
                    Button(model.target.button) { Task { await model.undo() } }.disabled(!model.canUndo)
                }
            }
        }
        .task { await model.load() }
    }

    @ViewBuilder private var files: some View {
        if let preview = model.preview.value {
            Text(preview.summary).font(.headline)
            ForEach(model.entries) { entry in row(for: entry) }
        } else {
            LoadStateView(state: model.preview.state) { await model.load() }
        }
    }

    private func row(for entry: UndoModel.Entry) -> some View {
        Button {
            model.toggle(entry)
        } label: {
            HStack(spacing: Theme.Space.small) {
                Image(systemName: model.isTicked(entry) ? "checkmark.circle.fill" : "circle").accessibilityHidden(true)
                VStack(alignment: .leading) {
                    Text(entry.name).font(Theme.code).foregroundStyle(Theme.text)
                    if entry.hasChangedSince {
                        Text(UndoTarget.changedSince).font(.caption).foregroundStyle(Theme.secondaryText)
                    }
                }
            }
        }
        .accessibilityAddTraits(model.isTicked(entry) ? .isSelected : [])
    }
}
