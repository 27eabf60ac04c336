import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct LinksView: View {
    @State private var model: LinksModel

    init(workspace: Workspace) { _model = State(initialValue: LinksModel(in: workspace)) }

    var body: some View {
        List {
            Section {
                ForEach(model.machines.value ?? []) { machine in row(for: machine) }
            } footer: {
                Text(MachinePhrase.introduction)
            }
            .listRowBackground(Theme.card)
            Section {
                TextField(MachinePhrase.linkLabel, text: $model.link).codeInput()
                Button("Link") { Task { await model.add() } }.disabled(model.link.isEmpty || model.isLinking)
            } footer: {
                Sentence(MachinePhrase.linkHint)
            }
            .listRowBackground(Theme.card)
        }
        .overlay { LoadStateView(state: model.machines.state) { await model.machines.refresh() } }
        .navigationTitle(MachinePhrase.title)
        .refreshable { await model.machines.refresh() }
        .task { await model.run() }
    }

    private func row(for machine: Machine) -> some View {
        HStack {
            VStack(alignment: .leading) {
                Text(machine.name)
                Badge(machine.badge)
                Note(machine.notice)
            }
            Spacer()
            Button("Unlink", role: .destructive) { model.askToUnlink(machine) }.buttonStyle(.bordered)
        }
    }
}
