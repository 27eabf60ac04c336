import ILSScreens
import SwiftUI

struct SessionsView: View {
    let workspace: Workspace
    @Bindable var list: SessionListModel

    var body: some View {
        List {
            SessionRows(workspace: workspace, list: list)
        }
        .navigationTitle("Sessions")
        .searchable(text: $list.search)
        .refreshable { await list.refresh() }
        .task(id: list.search) { await list.load() }
        .toolbar {
            ToolbarItemGroup(placement: .topBarTrailing) {
                NavigationLink(value: Navigation.Screen.trash) { Label("Trash", systemImage: "trash") }
                Button("New session", systemImage: "plus") { workspace.navigation.present(.newSession) }
            }
        }
    }
}
