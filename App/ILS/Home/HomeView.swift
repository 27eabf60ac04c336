import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct HomeView: View {
    private let workspace: Workspace
    @State private var dashboard: DashboardModel
    @State private var plan: PlanLimitsModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _plan = State(initialValue: PlanLimitsModel(in: workspace))
        _dashboard = State(initialValue: DashboardModel(in: workspace))
    }

    var body: some View {
        List {
            Section {
                VStack(alignment: .leading, spacing: Theme.Space.small) {
                    Text(workspace.connection.server.name).font(.title2.weight(.bold))
                    if let status = workspace.connection.status {
                        Text(status.claudeSummary).foregroundStyle(Theme.secondaryText)
                    }
                    NewSessionButton(workspace: workspace)
                }
                .listRowBackground(Color.clear)
            }
            if let notice = dashboard.alertsNotice {
                Section {
                    Note(notice)
                    Button(AlertWording.turnOn) { dashboard.setUpAlerts() }
                }
                .listRowBackground(Theme.card)
            }
            ForEach(workspace.outbox.refused) { message in
                OutboxRow(message: message, outbox: workspace.outbox).listRowBackground(Theme.card)
            }
            PlanLimitsSection(model: plan)
            DashboardSections(model: dashboard)
            Section(Phrase.recentSessions) {
                IndexProgress(connection: workspace.connection)
                SessionRows(workspace: workspace, list: workspace.recent)
                if !workspace.recent.items.isEmpty { link("All sessions", to: .sessions) }
            }
            Section(Phrase.recentChanges) {
                ChangeRows(list: dashboard.changes, setup: workspace.setup)
                if !dashboard.changes.items.isEmpty { link("Settings history", to: .changes) }
            }
        }
        .navigationTitle("Home")
        .refreshable { await dashboard.rescan() }
        .task { await dashboard.run() }
        .task { await plan.run() }
        .task { await workspace.recent.load() }
    }

    private func link(_ title: String, to destination: Navigation.Destination) -> some View {
        Button(title) { workspace.navigation.go(to: destination) }.listRowBackground(Theme.card)
    }
}

struct NewSessionButton: View {
    let workspace: Workspace

    var body: some View {
        Button(Phrase.newSession, systemImage: "plus") { workspace.navigation.present(.newSession()) }
            .buttonStyle(WideButtonStyle(isProminent: true))
    }
}
