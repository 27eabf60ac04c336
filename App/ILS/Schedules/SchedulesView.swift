import Foundation
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SchedulesView: View {
    @State private var model: SchedulesModel

    init(workspace: Workspace) { _model = State(initialValue: SchedulesModel(in: workspace)) }

    var body: some View {
        List {
            Section {
                ForEach(model.schedules.value ?? []) { schedule in row(for: schedule) }
                LoadStateView(state: model.state) { await model.schedules.refresh() }.listRowBackground(Color.clear)
            } footer: {
                Text(Phrase.schedulesHint)
            }
        }
        .navigationTitle(Phrase.schedules)
        .toolbar {
            ToolbarItem(placement: .topBarTrailing) {
                Button(Phrase.newSchedule, systemImage: "plus") { model.add() }
            }
        }
        .refreshable { await model.schedules.refresh() }
        .task { await model.run() }
    }

    private func row(for schedule: Schedule) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            HStack(alignment: .top) {
                RowSummary(title: schedule.title, state: schedule.badge, detail: schedule.place)
                RowMenu(name: schedule.title) { actions(for: schedule) }
            }
            Sentence(schedule.timing(in: .current)).font(.subheadline)
            Note(schedule.lastRunLabel(), tone: .neutral)
            Note(schedule.problem)
        }
        .listRowBackground(Theme.card)
    }

    @ViewBuilder private func actions(for schedule: Schedule) -> some View {
        if let id = schedule.sessionId ?? schedule.lastRun?.sessionId {
            Button(schedule.sessionId == nil ? "Open the last run" : "Open the session") { model.open(sessionID: id) }
        }
        if schedule.isEditable { Button("Edit") { model.edit(schedule) } }
        if let label = schedule.pauseLabel { Button(label) { Task { await model.togglePause(of: schedule) } } }
        Button(schedule.removalLabel, role: .destructive) { model.askToRemove(schedule) }
    }
}
