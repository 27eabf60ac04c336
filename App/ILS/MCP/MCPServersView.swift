import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct MCPServersView: View {
    private let workspace: Workspace
    @State private var model: MCPListModel
    @State private var project: ProjectChoiceModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: MCPListModel(in: workspace))
        _project = State(initialValue: ProjectChoiceModel(in: workspace))
    }

    var body: some View {
        List {
            Section {
                ScopePicker(scope: $model.scope, scopes: ConfigScope.ofServers)
                ProjectPicker(model: project)
                if model.scope == .user {
                    Button(Phrase.checkAllServers) { Task { await model.checkAll() } }.disabled(model.isCheckingAll)
                }
            }
            Section {
                ListingRows(list: model.list, id: \.id) { server in
                    MCPServerRow(
                        server: workspace.setup.shown(server), projectName: project.name, setup: workspace.setup)
                }
            } footer: {
                Text(Phrase.mcpTiming)
            }
        }
        .navigationTitle("MCP Servers")
        .refreshable { await model.list.refresh() }
        .task(id: model.query) { await model.run() }
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                Button("Add a server", systemImage: "plus") { model.add() }
            }
        }
    }
}

private struct MCPServerRow: View {
    let server: MCPServer
    let projectName: String?
    let setup: SetupActions

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            HStack {
                opener { RowSummary(title: server.name, state: server.state, detail: server.type.label) }
                menu
            }
            opener { Text(([server.target] + server.maskedValues).joined(separator: "\n")).font(Theme.smallCode) }
            if let error = server.error { Text(error).font(.footnote).foregroundStyle(Theme.color(of: .error)) }
            Note(server.note)
            Note(server.disabledNote, tone: .neutral)
            WorkStatus(of: server.id, in: setup)
            if server.awaitsApproval == true {
                Button("Approve") { Task { await setup.askToApprove(server) } }.buttonStyle(.bordered)
            }
            if server.needsLogin == true { loginButton.buttonStyle(.bordered) }
            Button(server.checkLabel) { Task { await setup.check(server) } }
                .buttonStyle(.bordered)
                .disabled(!server.canBeChecked || setup.progress(of: server.id) != nil)
                .accessibilityLabel(server.checkLabel + " " + server.name)
        }
        .swipeActions(edge: .leading) { switchButton }
        .swipeActions(edge: .trailing) {
            if server.isEditable {
                SwipeToRemove(title: "Delete") { setup.askToDelete(server) }
                editButton
            }
        }
    }

    /// Plain, since a button of the usual style would also take the taps that are meant for the row's other buttons.
    private func opener(@ViewBuilder label: () -> some View) -> some View {
        Button {
            setup.edit(server)
        } label: {
            label().frame(maxWidth: .infinity, alignment: .leading).contentShape(Rectangle())
        }
        .buttonStyle(.plain)
    }

    private var menu: some View {
        RowMenu(name: server.name) {
            switchButton
            if server.isEditable {
                if server.type != .stdio { loginButton }
                editButton
                Button("Delete", systemImage: "trash", role: .destructive) { setup.askToDelete(server) }
            }
        }
    }

    private var switchButton: some View {
        Button(server.switchLabel(projectName: projectName), systemImage: "power") { setup.toggle(server) }
    }

    private var loginButton: some View { Button(LoginPhrase.logIn, systemImage: "key") { setup.logIn(to: server) } }
    private var editButton: some View { Button("Edit", systemImage: "pencil") { setup.edit(server) } }
}
