import Charts
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct UsageView: View {
    private let workspace: Workspace
    @State private var model: UsageModel
    @State private var plan: PlanLimitsModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _plan = State(initialValue: PlanLimitsModel(in: workspace))
        _model = State(initialValue: UsageModel(in: workspace))
    }

    var body: some View {
        List {
            PlanLimitsSection(model: plan)
            choices
            IndexProgress(connection: workspace.connection)
            if let chart = model.chart {
                Section { FactRows(facts: chart.figures.map { ($0.label, $0.value) }) }.listRowBackground(Theme.card)
                groups(of: chart).listRowBackground(Theme.card)
            } else {
                LoadStateView(state: model.state) { await model.refresh() }.listRowBackground(Color.clear)
            }
        }
        .navigationTitle("Usage")
        .refreshable { await model.refresh() }
        .task { await plan.run() }
        .task(id: model.selection) { await model.run() }
    }

    private var choices: some View {
        VStack(spacing: Theme.Space.small) {
            Picker("Period", selection: $model.selection.period) {
                ForEach(UsagePeriod.allCases) { period in Text(period.label).tag(period) }
            }
            Picker(Phrase.groupBy, selection: $model.selection.grouping) {
                ForEach(UsageGrouping.choices, id: \.self) { grouping in Text(grouping.label).tag(grouping) }
            }
        }
        .pickerStyle(.segmented)
        .listRowBackground(Color.clear)
    }

    private func groups(of chart: UsageChart) -> some View {
        Section {
            if let caption = chart.columnsCaption { DayColumns(caption: caption, bars: chart.columns) }
            Note(chart.warning)
            ForEach(chart.rows) { bar in
                if let id = bar.sessionID {
                    NavigationLink(value: Navigation.Screen.chat(sessionID: id)) { UsageRow(bar: bar) }
                } else {
                    UsageRow(bar: bar)
                }
            }
        } footer: {
            Text(chart.explanation)
        }
    }
}

/// VoiceOver reads only its caption, since the rows below say the same in words.
private struct DayColumns: View {
    let caption: String
    let bars: [UsageChart.Bar]

    private static let height: CGFloat = 140

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(caption)
            Chart(bars) { bar in
                BarMark(x: .value("Day", bar.id), y: .value("Tokens", bar.tokens)).foregroundStyle(Theme.accent)
            }
            .chartXAxis(.hidden)
            .chartYAxis(.hidden)
            .frame(height: Self.height)
            .accessibilityHidden(true)
            HStack {
                Text(bars.first?.label ?? "")
                Spacer()
                Text(bars.last?.label ?? "")
            }
            .accessibilityHidden(true)
        }
        .font(.caption)
        .foregroundStyle(Theme.secondaryText)
    }
}

private struct UsageRow: View {
    let bar: UsageChart.Bar

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            LabeledContent(bar.label) { Text(bar.amount).font(Theme.code) }
            ProgressView(value: bar.share).accessibilityHidden(true)
        }
        .accessibilityElement(children: .combine)
    }
}
