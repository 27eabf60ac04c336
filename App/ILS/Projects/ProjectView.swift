import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ProjectView: View {
    private let workspace: Workspace
    @State private var model: ProjectModel

    init(id: String, workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: ProjectModel(id: id, in: workspace))
    }

    var body: some View {
        List {
            if model.state == .loaded {
                details
                Section("Sessions") {
                    IndexProgress(connection: workspace.connection)
                    SessionRows(workspace: workspace, list: model.sessions)
                }
            } else {
                LoadStateView(state: model.state) { await model.refresh() }.listRowBackground(Color.clear)
            }
        }
        .navigationTitle(model.project?.name ?? "Project")
        .refreshable { await model.rescan() }
        .task { await model.run() }
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                NavigationLink(value: Navigation.Screen.search(projectID: model.id)) {
                    Label(Phrase.searchInProject, systemImage: "magnifyingglass")
                }
            }
        }
    }

    private var details: some View {
        Section {
            if let description = model.project?.description { Text(description).font(.subheadline) }
            FactRows(facts: model.facts)
            if let folder = model.project?.path {
                NavigationLink(value: Navigation.Screen.host(.folder(folder))) { Label("Files", systemImage: "folder") }
                TerminalButton(folder: folder, workspace: workspace)
                Button(ProjectCommandsForm.title, systemImage: "checklist") {
                    workspace.navigation.present(.projectCommands(projectID: model.id))
                }
            }
            Button(Phrase.newSessionHere, systemImage: "plus") { model.startSession() }
                .buttonStyle(WideButtonStyle(isProminent: true))
        }
        .listRowBackground(Theme.card)
    }
}
