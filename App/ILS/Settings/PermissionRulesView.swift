import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct PermissionRulesView: View {
    private let workspace: Workspace
    @State private var model: EffectiveSettingsModel

    init(workspace: Workspace) {
        self.workspace = workspace
        _model = State(initialValue: EffectiveSettingsModel(in: workspace))
    }

    var body: some View {
        EffectiveSettingsList(model: model, state: model.rulesState, workspace: workspace) {
            ForEach(model.rules) { rule in row(for: rule) }
        }
        .navigationTitle("Permission rules")
    }

    private func row(for rule: PermissionRule) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            RowSummary(title: rule.rule, state: rule.state, detail: rule.scope.label)
            Note(rule.note)
            if let label = rule.actionLabel {
                Button(label) { Task { await model.remove(rule) } }
                    .buttonStyle(.bordered)
                    .accessibilityLabel(label + " " + rule.rule)
            }
            WorkStatus(of: rule.id, in: workspace.setup)
        }
    }
}
