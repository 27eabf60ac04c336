import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SettingsView: View {
    private let workspace: Workspace
    @State private var model: SettingsModel
    @State private var keeping: RetentionModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: SettingsModel(in: workspace))
        _keeping = State(initialValue: RetentionModel(in: workspace))
    }

    var body: some View {
        List {
            claudeCode.listRowBackground(Theme.card)
            activeServer.listRowBackground(Theme.card)
            ServerAddressesSection(workspace: workspace).listRowBackground(Theme.card)
            awayFromTheDesk.listRowBackground(Theme.card)
            LockSection(workspace: workspace).listRowBackground(Theme.card)
            RetentionSection(model: keeping).listRowBackground(Theme.card)
            savedServers.listRowBackground(Theme.card)
            about.listRowBackground(Theme.card)
        }
        .navigationTitle("Settings")
        .refreshable { await model.testConnection() }
        .task { await keeping.run() }
        .asking(
            model.change?.wording.question ?? "", isPresented: $model.isConfirming
        ) {
            if let change = model.change {
                Button(change.wording.button, role: change.isDestructive ? .destructive : nil) { model.confirm() }
            }
        }
    }

    private var claudeCode: some View {
        Section("Claude Code") {
            Button("Edit settings", systemImage: "curlybraces") { model.edit(.settings(.user)) }
            Button("Edit CLAUDE.md", systemImage: "doc.text") { model.edit(.instructions(.user)) }
            SetupLink(title: "Memory", symbol: "brain", screen: .documents(.memory))
            SetupLink(title: "Subagents", symbol: "person.2", screen: .documents(.subagent))
            SetupLink(title: "Hooks", symbol: "bolt", screen: .hooks)
            SetupLink(title: Phrase.effectiveSettings, symbol: "list.bullet", screen: .effectiveSettings)
            SetupLink(title: "Permission rules", symbol: "checkmark.shield", screen: .permissionRules)
            SetupLink(title: Phrase.trustedFolders, symbol: "folder.badge.gearshape", screen: .trustedFolders)
            SetupLink(title: Phrase.gitHubTokenTitle, symbol: "key", screen: .gitHubToken)
            Button(LoginPhrase.claudeTitle, systemImage: "person") { workspace.navigation.present(.claudeLogin) }
        }
    }

    private var activeServer: some View {
        Section(model.connection.server.name) {
            LabeledContent("Status") { ConnectionLabel(connection: model.connection) }
            FactRows(facts: [("Address", model.connection.addressLabel)])
            Button("Test connection") { Task { await model.testConnection() } }.disabled(model.isTesting)
            NavigationLink("Devices", value: Navigation.Screen.devices)
            NavigationLink(MachinePhrase.title, value: Navigation.Screen.links)
            NavigationLink(DoctorWording.title, value: Navigation.Screen.doctor)
            Button("Forget this server", role: .destructive) { model.ask(.forget(model.connection.server)) }
        }
    }

    private var awayFromTheDesk: some View {
        Section("Remote use") {
            NavigationLink(RemoteSetupList.title, value: Navigation.Screen.host(.ready))
            NavigationLink(Phrase.remoteAccess, value: Navigation.Screen.host(.remoteAccess))
            NavigationLink("Alerts", value: Navigation.Screen.alerts)
        }
    }

    private var about: some View {
        Section("About") {
            FactRows(facts: model.about)
            NavigationLink("Acknowledgements", value: Navigation.Screen.acknowledgements)
        }
    }

    private var savedServers: some View {
        Section("Other servers") {
            ForEach(model.otherServers) { server in
                Button {
                    model.ask(.activate(server))
                } label: {
                    VStack(alignment: .leading) {
                        Text(server.name).foregroundStyle(Theme.text)
                        Text(server.label).font(Theme.code).foregroundStyle(Theme.secondaryText)
                    }
                }
                .swipeActions(edge: .trailing) {
                    SwipeToRemove(title: "Forget") { model.ask(.forget(server)) }
                }
            }
            Button("Add a server", systemImage: "plus") { model.addServer() }
        }
    }
}
