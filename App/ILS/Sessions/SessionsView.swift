import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SessionsView: View {
    private let workspace: Workspace
    @Bindable private var list: SessionListModel
    @State private var selection: SessionSelection

    init(workspace: Workspace, list: SessionListModel) {
        self.workspace = workspace
        _list = Bindable(wrappedValue: list)
        _selection = State(initialValue: SessionSelection(in: workspace))
    }

    var body: some View {
        List {
            Section {
                scopes
                MachineFilter(machines: workspace.machines)
                if !list.search.isEmpty {
                    NavigationLink(
                        Phrase.searchMessagesInstead, value: Navigation.Screen.search(text: list.search))
                }
                IndexProgress(connection: workspace.connection)
            }
            .listRowBackground(Color.clear)
            Section {
                if let ids = selection.ids {
                    checkboxes(ticked: ids)
                } else {
                    rows
                }
            }
        }
        .safeAreaInset(edge: .bottom, alignment: .trailing) {
            if selection.ids == nil { addButton } else { selectionBar }
        }
        .navigationTitle("Sessions")
        .searchable(text: $list.search, prompt: Text(Phrase.sessionFilterPrompt))
        .refreshable { await list.rescan() }
        .task(id: list.filter) {
            selection.untickAll()
            await workspace.machines.loadSessions()
        }
        .toolbar {
            ToolbarItemGroup(placement: .topBarTrailing) {
                Button(selection.ids == nil ? HomePhrase.select : "Cancel") { selection.toggleSelecting() }
                NavigationLink(value: Navigation.Screen.trash) { Label("Trash", systemImage: "trash") }
            }
        }
    }

    @ViewBuilder private var rows: some View {
        let sessions = workspace.machines.sessions
        SessionRows(workspace: workspace, list: sessions.isEmpty ? list : nil, only: sessions)
        if !sessions.isEmpty, workspace.machines.hasMoreSessions {
            Button(Phrase.showMore) { Task { await workspace.machines.loadMoreSessions() } }
                .task(id: sessions.count) { await workspace.machines.loadMoreSessions() }
        }
    }

    private func checkboxes(ticked ids: Set<String>) -> some View {
        ForEach(list.items) { session in
            Button {
                selection.toggle(session.id)
            } label: {
                HStack(spacing: 12) {
                    Image(systemName: ids.contains(session.id) ? "checkmark.circle.fill" : "circle")
                        .foregroundStyle(Theme.accent)
                        .accessibilityHidden(true)
                    SessionSummary(session: session)
                }
                .contentShape(Rectangle())
            }
            .buttonStyle(.plain)
            .accessibilityAddTraits(ids.contains(session.id) ? .isSelected : [])
            .listRowBackground(Theme.card)
        }
    }

    private var selectionBar: some View {
        HStack(spacing: Theme.Space.small) {
            ForEach([list.scope == .archived ? SessionAction.unarchive : .archive, .delete]) { action in
                Button(action.label) { Task { await selection.perform(action) } }.buttonStyle(WideButtonStyle())
            }
        }
        .disabled(selection.ids?.isEmpty != false)
        .padding(Theme.Space.medium)
        .background(Theme.canvas)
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
