import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ChangeView: View {
    private let setup: SetupActions
    @State private var model: ChangeModel

    init(id: String, workspace: Workspace) {
        setup = workspace.setup
        _model = State(initialValue: ChangeModel(id: id, in: workspace))
    }

    var body: some View {
        ScrollView {
            if let change = model.change.value {
                VStack(alignment: .leading, spacing: Theme.Space.medium) {
                    RowSummary(title: change.summary, description: change.path, detail: change.rowDetail)
                    if change.hasMaskedSecrets || model.showsSecrets {
                        SecretsButton(showsSecrets: model.showsSecrets) { model.showsSecrets.toggle() }
                    }
                    if change.overwrites == nil {
                        UndoButton(change: change, setup: setup)
                    } else {
                        Note(Phrase.undoOverwrites)
                        DiffView(lines: change.overwrittenLines)
                        Button(Phrase.undoAnyway, role: .destructive) {
                            Task { await setup.undo(change, overwriting: true) }
                        }
                        .buttonStyle(.bordered)
                    }
                    DiffView(lines: change.lines)
                }
                .padding(Theme.Space.medium)
            } else {
                LoadStateView(state: model.change.state) { await model.change.refresh() }
            }
        }
        .navigationTitle("Settings edit")
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.change.refresh() }
        .task(id: model.showsSecrets) { await model.run() }
    }
}
