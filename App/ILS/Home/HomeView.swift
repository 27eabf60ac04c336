import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct HomeView: View {
    private let workspace: Workspace
    @State private var model: HomeModel
    @State private var dashboard: DashboardModel
    @State private var plan: PlanLimitsModel
    @State private var keeping: RetentionModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: HomeModel(in: workspace))
        _keeping = State(initialValue: RetentionModel(in: workspace))
        _plan = State(initialValue: PlanLimitsModel(in: workspace))
        _dashboard = State(initialValue: DashboardModel(in: workspace))
    }

    var body: some View {
        List {
            TaskComposerSection(model: model, workspace: workspace)
            MachineFilter(machines: workspace.machines).listRowBackground(Theme.card)
            attention
            if let notice = dashboard.alertsNotice {
                Section {
                    Note(notice)
                    Button(AlertWording.turnOn) { dashboard.setUpAlerts() }
                }
                .listRowBackground(Theme.card)
            }
            if let question = keeping.question {
                Section {
                    Text(question)
                    Button(Phrase.keepAll) { Task { await keeping.answer(keepsAll: true) } }
                    Button("No") { Task { await keeping.answer(keepsAll: false) } }
                }
                .listRowBackground(Theme.card)
            }
            ForEach(workspace.outbox.refused) { message in
                OutboxRow(message: message, outbox: workspace.outbox).listRowBackground(Theme.card)
            }
            Section(Phrase.recentSessions) {
                IndexProgress(connection: workspace.connection)
                SessionRows(
                    workspace: workspace, list: model.recent.isEmpty ? workspace.recent : nil, only: model.recent)
                if !workspace.recent.items.isEmpty { link("All sessions", to: .sessions) }
            }
            Section(workspace.connection.server.name) {
                Text(workspace.connection.status?.claudeSummary ?? "").foregroundStyle(Theme.secondaryText)
            }
            .listRowBackground(Theme.card)
            PlanLimitsSection(model: plan)
            DashboardSections(model: dashboard)
            Section(Phrase.recentChanges) {
                ChangeRows(list: dashboard.changes, setup: workspace.setup)
                if !dashboard.changes.items.isEmpty { link("Settings history", to: .changes) }
            }
        }
        .navigationTitle("Home")
        .refreshable { await dashboard.rescan() }
        .task { await dashboard.run() }
        .task { await model.run() }
        .task { await plan.run() }
        .task(id: workspace.connection.indexProgress == nil) { await keeping.run() }
        .task { await workspace.recent.load() }
    }

    @ViewBuilder private var attention: some View {
        if !workspace.machines.approvals.isEmpty {
            Section(HomeSection.waitingTitle) {
                ForEach(workspace.machines.approvals) { entry in InboxEntryView(entry: entry, workspace: workspace) }
            }
            .listRowBackground(Color.clear)
        }
        ForEach(model.sections) { section in
            Section(section.title) { SessionRows(workspace: workspace, list: nil, only: section.sessions) }
        }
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
