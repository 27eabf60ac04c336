import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct PluginsView: View {
    private let workspace: Workspace
    @State private var model: PluginListModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: PluginListModel(in: workspace))
    }

    var body: some View {
        List {
            Section {
                ProjectPicker(workspace: workspace)
                SetupLink(title: "Browse plugins", symbol: "magnifyingglass", screen: .pluginOffers)
                SetupLink(title: "Marketplaces", symbol: "bag", screen: .marketplaces)
            }
            Section("Installed") {
                ListingRows(list: model.list, id: \.id) { plugin in PluginRow(plugin: plugin, setup: workspace.setup) }
            }
        }
        .navigationTitle("Plugins")
        .refreshable { await model.list.refresh() }
        .task(id: workspace.setup.projectChoice) { await model.run() }
    }
}

private struct PluginRow: View {
    let plugin: Plugin
    @Bindable var setup: SetupActions

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Toggle(isOn: $setup[isEnabled: plugin]) {
                RowSummary(title: plugin.name, description: plugin.description, detail: plugin.rowDetail)
            }
            HStack {
                Button(plugin.updateLabel) { Task { await setup.update(plugin) } }
                    .accessibilityLabel(plugin.name + ": " + plugin.updateLabel)
                Button("Uninstall", role: .destructive) { setup.askToUninstall(plugin) }
                    .accessibilityLabel("Uninstall " + plugin.name)
            }
            .buttonStyle(.bordered)
            WorkStatus(of: plugin.id, in: setup)
        }
        .disabled(setup.progress(of: plugin.id) != nil)
        .swipeActions(edge: .trailing) { SwipeToRemove(title: "Uninstall") { setup.askToUninstall(plugin) } }
    }
}
