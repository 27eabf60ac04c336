import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct DocumentsView: View {
    private let workspace: Workspace
    @State private var model: DocumentListModel

    init(kind: SetupDocument.Kind, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: DocumentListModel(kind, in: workspace))
    }

    var body: some View {
        List {
            Section { ProjectPicker(workspace: workspace) }
            ListingRows(list: model.list, id: \.id) { document in
                EditableRow(
                    summary: RowSummary(title: document.name, description: document.description, detail: document.path),
                    note: document.note, edit: { model.edit(document) }, delete: { model.askToDelete(document) })
            }
        }
        .navigationTitle(model.kind.title)
        .task(id: model.query) { await model.run() }
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                if model.kind == .subagent {
                    Button(Phrase.newSubagent, systemImage: "plus") { workspace.navigation.present(.newSubagent) }
                }
            }
        }
    }
}
