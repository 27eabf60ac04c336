import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ChangesView: View {
    private let setup: SetupActions
    @State private var model: ChangeListModel

    init(workspace: Workspace) {
        setup = workspace.setup
        _model = State(initialValue: ChangeListModel(in: workspace))
    }

    var body: some View {
        List { ChangeRows(list: model.list, setup: setup) }
            .navigationTitle("Settings history")
            .refreshable { await model.list.refresh() }
            .task { await model.run() }
    }
}

struct ChangeRows: View {
    let list: Listing<ConfigChange>
    let setup: SetupActions

    var body: some View {
        ListingRows(list: list, id: \.id) { change in
            NavigationLink(value: Navigation.Screen.setup(.change(id: change.id))) {
                VStack(alignment: .leading, spacing: Theme.Space.small) {
                    RowSummary(title: change.summary, detail: change.rowDetail)
                    UndoButton(change: change, setup: setup)
                }
            }
        }
    }
}

struct UndoButton: View {
    let change: ConfigChange
    let setup: SetupActions

    var body: some View {
        if change.canUndo {
            Button("Undo") { Task { await setup.undo(change) } }
                .buttonStyle(.bordered)
                .accessibilityLabel("Undo: " + change.summary)
            WorkStatus(of: change.id, in: setup)
        }
    }
}
