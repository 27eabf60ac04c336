import ILSPresentation
import ILSScreens
import SwiftUI

struct ServerAddressesSection: View {
    @State private var model: AddressesModel

    init(workspace: Workspace) { _model = State(initialValue: AddressesModel(in: workspace)) }

    var body: some View {
        Section {
            ForEach(model.rows) { row in
                way(row.id.absoluteString, detail: row.detail, isInUse: row.isInUse)
                    .swipeActions(edge: .trailing) {
                        SwipeToRemove(title: "Remove") { model.remove(row) }
                    }
            }
            if !model.hosts.isEmpty { hostMenu }
            HStack {
                TextField("Another address", text: $model.newAddress).keyboardType(.URL).verbatimInput()
                    .onSubmit { Task { await model.add() } }
                Button("Add") { Task { await model.add() } }
                    .buttonStyle(.bordered)
                    .disabled(model.newAddress.isEmpty || model.isWorking)
            }
            WorkStatus(progress: model.isWorking ? "Checking" : nil, failure: model.problem)
        } header: {
            Text("Addresses")
        } footer: {
            Text("The app uses the first that answers and shows itself to be this server.")
        }
    }

    private var hostMenu: some View {
        Menu {
            ForEach(model.hosts) { host in Button(host.login) { Task { await model.choose(host) } } }
            if model.host != nil { Button("None") { Task { await model.choose(nil) } } }
        } label: {
            way(
                model.host?.login ?? "Choose an SSH host", detail: "By SSH, and for Open in ILS terminal",
                isInUse: model.isUsingSSH)
        }
    }

    private func way(_ address: String, detail: String, isInUse: Bool) -> some View {
        HStack {
            VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                Text(address).font(Theme.code)
                Note(detail, tone: .neutral)
            }
            Spacer()
            if isInUse { Badge(label: "In use", tone: .active) }
        }
        .accessibilityElement(children: .combine)
    }
}
