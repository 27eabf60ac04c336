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
                        Phrase.searchMessagesInstead, value: Navigation.Screen.search(text: list.search))
                }
                IndexProgress(connection: workspace.connection)
            }
            .listRowBackground(Color.clear)
            Section {
                SessionRows(workspace: workspace, list: list)
            }
        }
        .safeAreaInset(edge: .bottom, alignment: .trailing) { addButton }
        .navigationTitle("Sessions")
        .searchable(text: $list.search, prompt: Text(Phrase.sessionFilterPrompt))
        .refreshable { await list.rescan() }
        .task(id: list.filter) { await list.load() }
        .toolbar {
            ToolbarItemGroup(placement: .topBarTrailing) {
                NavigationLink(value: Navigation.Screen.trash) { Label("Trash", systemImage: "trash") }
            }
        }
    }

    private var addButton: some View {
        RoundButton(label: Phrase.newSession, symbol: "plus", foreground: Theme.canvas, background: Theme.accent) {
            workspace.navigation.present(.newSession())
        }
        .padding(Theme.Space.medium)
    }

    private var scopes: some View {
        Picker("Show", selection: $list.scope) {
            ForEach(SessionScope.allCases) { scope in Text(scope.label).tag(scope) }
        }
    }
}
