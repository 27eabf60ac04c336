import Charts
import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct HostView: View {
    @State private var model: HostModel

    init(workspace: Workspace) { _model = State(initialValue: HostModel(in: workspace)) }

    var body: some View {
        List {
            Section {
                NavigationLink(value: Navigation.Screen.host(.folder(nil))) { Label("Files", systemImage: "folder") }
            }
            .listRowBackground(Theme.card)
            gauges.listRowBackground(Theme.card)
            processes.listRowBackground(Theme.card)
        }
        .navigationTitle("Host")
        .task { await model.run() }
        .task(id: model.selection) { await model.runProcesses() }
    }

    private var gauges: some View {
        Section {
            ForEach(model.gauges) { gauge in GaugeRow(gauge: gauge).opacity(model.isLive ? 1 : 0.5) }
            LoadStateView(state: model.state) { model.retry() }
        } footer: {
            Text(HostGauge.explanation)
        }
    }

    private var processes: some View {
        Section("Processes") {
            Picker(Phrase.sortBy, selection: $model.selection.order) {
                ForEach(HostProcess.Order.allCases, id: \.self) { order in Text(order.label).tag(order) }
            }
            .pickerStyle(.segmented)
            Toggle(isOn: $model.selection.claudeOnly) { Text("Only Claude’s") }
            ForEach(model.processes) { process in
                if let session = process.sessionId {
                    NavigationLink(value: Navigation.Screen.chat(sessionID: session)) { ProcessRow(process: process) }
                } else {
                    ProcessRow(process: process)
                }
            }
            LoadStateView(state: model.processState) { model.retry() }
            if model.canShowMore { Button(Phrase.showMore) { model.showMore() } }
        }
    }
}

/// VoiceOver reads the figures and skips the chart.
private struct GaugeRow: View {
    let gauge: HostGauge

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            LabeledContent(gauge.title) {
                Text(gauge.value)
                    .font(.headline)
                    .foregroundStyle(gauge.tone == .warning ? Theme.color(of: .warning) : Theme.text)
            }
            Chart(gauge.columns) { column in
                BarMark(x: .value("Time", "\(column.id)"), y: .value("Share", column.height))
                    .foregroundStyle(Theme.accent)
            }
            .chartXAxis(.hidden)
            .chartYAxis(.hidden)
            .chartYScale(domain: 0...1.0)
            .frame(height: 44)
            .accessibilityHidden(true)
            Text(gauge.detail).font(.caption).foregroundStyle(Theme.secondaryText)
        }
        .accessibilityElement(children: .combine)
    }
}

private struct ProcessRow: View {
    let process: HostProcess

    var body: some View {
        HStack(spacing: Theme.Space.small) {
            VStack(alignment: .leading, spacing: 0) {
                HStack(spacing: Theme.Space.small) {
                    Text(process.shownName)
                    if process.isClaude { Badge(label: "Claude", tone: .active) }
                }
                Text(process.details).font(.caption).foregroundStyle(Theme.secondaryText)
            }
            .lineLimit(1)
            Spacer()
            VStack(alignment: .trailing, spacing: 0) {
                Text(process.cpuText)
                Text(process.memoryText).foregroundStyle(Theme.secondaryText)
            }
            .font(Theme.code)
        }
        .accessibilityElement(children: .combine)
    }
}
