import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Each effective setting, with the scope that it comes from.
struct EffectiveSettingsView: View {
    private let workspace: Workspace
    @State private var model: EffectiveSettingsModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: EffectiveSettingsModel(in: workspace))
    }

    var body: some View {
        EffectiveSettingsList(model: model, state: model.valuesState, workspace: workspace) {
            ForEach(model.values, id: \.self) { value in
                VStack(alignment: .leading, spacing: Theme.Space.small) {
                    RowSummary(
                        title: value.key, state: model.settings.value?.state(of: value), description: value.valueText,
                        detail: value.originText)
                    Note(value.note)
                }
            }
        }
        .navigationTitle(Phrase.effectiveSettings)
    }
}

/// The list container shared by the effective settings and the permission rules.
struct EffectiveSettingsList<Rows: View>: View {
    let model: EffectiveSettingsModel
    let state: LoadState
    let workspace: Workspace
    @ViewBuilder let rows: Rows

    var body: some View {
        List {
            Section {
                ProjectPicker(workspace: workspace)
                SecretsButton(showsSecrets: model.showsSecrets) { model.showsSecrets.toggle() }
                ForEach(model.notes, id: \.self) { note in Note(note).listRowBackground(Theme.card) }
            }
            rows.listRowBackground(Theme.card)
            LoadStateView(state: state) { await model.settings.refresh() }.listRowBackground(Color.clear)
        }
        .refreshable { [model] in await model.settings.refresh() }
        .task(id: model.query) { await model.run() }
    }
}
