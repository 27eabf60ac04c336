import ILSPresentation
import ILSScreens
import SwiftUI

struct SessionsView: View {
    let workspace: Workspace
    @Bindable var list: SessionListModel

    var body: some View {
        List {
            Section {
                scopes
                if !list.search.isEmpty {
                    NavigationLink(
                        "Search inside messages instead", value: Navigation.Screen.search(text: list.search))
                }
                IndexProgress(connection: workspace.connection)
            }
            .listRowBackground(Color.clear)
            Section {
                SessionRows(workspace: workspace, list: list)
            }
        }
        .navigationTitle("Sessions")
        .searchable(text: $list.search, prompt: Text("Title, folder or branch"))
        .refreshable { await list.rescan() }
        .task(id: list.filter) { await list.load() }
        .toolbar {
            ToolbarItemGroup(placement: .topBarTrailing) {
                NavigationLink(value: Navigation.Screen.trash) { Label("Trash", systemImage: "trash") }
                Button("New session", systemImage: "plus") { workspace.navigation.present(.newSession()) }
            }
        }
    }

    private var scopes: some View {
        Picker("Show", selection: $list.scope) {
            ForEach(SessionScope.allCases) { scope in Text(scope.label).tag(scope) }
        }
        .pickerStyle(.segmented)
    }
}
