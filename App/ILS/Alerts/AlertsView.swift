import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct AlertsView: View {
    @State private var model: AlertsModel

    init(workspace: Workspace) { _model = State(initialValue: AlertsModel(in: workspace)) }

    var body: some View {
        List {
            if model.state == .loaded {
                nativePush
                webhook
                test
                hook
                choices
            }
        }
        .overlay { LoadStateView(state: model.state) { await model.refresh() } }
        .navigationTitle("Alerts")
        .onChange(of: model.switches) { Task { await model.saveSwitches() } }
        .refreshable { await model.refresh() }
        .task { await model.run() }
    }

    private var nativePush: some View {
        Section {
            if let summary = model.pushSummary {
                Text(summary)
                if let problem = model.pushProblem { Note(problem, tone: .warning) }
                Button(AlertWording.removeKey, role: .destructive) { Task { await model.removeKey() } }
            } else {
                TextField(AlertWording.keyFile, text: $model.keyText, axis: .vertical).lineLimit(1...4).codeInput()
                TextField(AlertWording.keyID, text: $model.keyID).codeInput()
                TextField(AlertWording.teamID, text: $model.teamID).codeInput()
                Button(AlertWording.useKey) { Task { await model.saveKey() } }.disabled(!model.canSaveKey)
            }
        } header: {
            Text(AlertWording.nativePush)
        } footer: {
            Text(AlertWording.nativePushHint)
        }
        .listRowBackground(Theme.card)
    }

    private var webhook: some View {
        Section {
            TextField(AlertWording.webhookExample, text: $model.webhook.address)
                .keyboardType(.URL)
                .textInputAutocapitalization(.never)
                .autocorrectionDisabled()
                .accessibilityLabel("Address")
            Picker("Service", selection: $model.webhook.format) {
                ForEach(AlertWording.formats, id: \.self) { format in Text(format.label).tag(format) }
            }
            Toggle(isOn: $model.includesDetails) {
                Text(AlertWording.details)
                Text(AlertWording.detailsHint)
            }
            if model.webhook.format == .ntfy { Toggle(AlertWording.opensApp, isOn: $model.opensApp) }
            Button("Save") { Task { await model.saveWebhook() } }.disabled(!model.canSaveWebhook)
            if model.hasWebhook {
                Button(Phrase.removeAddress, role: .destructive) { Task { await model.removeWebhook() } }
            }
        } header: {
            Text("ntfy or webhook")
        } footer: {
            Text(AlertWording.webhookHint)
        }
        .listRowBackground(Theme.card)
    }

    private var test: some View {
        Section {
            Button(RemoteSetupList.testTitle) { Task { await model.test() } }.disabled(model.isBusy)
            ForEach(Array(model.testResults.enumerated()), id: \.offset) { entry in
                Sentence(entry.element.text).foregroundStyle(Theme.color(of: entry.element.tone))
            }
            if model.canConfirm { Button(AlertWording.itArrived) { Task { await model.confirm() } } }
        } footer: {
            Text(model.testNote)
        }
        .listRowBackground(Theme.card)
    }

    private var hook: some View {
        Section {
            Toggle(AlertWording.hook, isOn: $model.switches.hook).disabled(model.isBusy)
            if let problem = model.hookProblem { Sentence(problem).foregroundStyle(Theme.color(of: .warning)) }
            if model.hookNeedsRepair { Button("Repair") { Task { await model.repairHook() } } }
        } footer: {
            Sentence(AlertWording.hookHint)
        }
        .listRowBackground(Theme.card)
    }

    private var choices: some View {
        Section {
            Toggle(AlertWording.finishedTurns, isOn: $model.switches.finishedTurns).disabled(model.isBusy)
            Toggle(AlertWording.terminalTurns, isOn: $model.switches.terminalTurns).disabled(model.isBusy)
        } footer: {
            Text(AlertWording.choicesHint)
        }
        .listRowBackground(Theme.card)
    }
}
