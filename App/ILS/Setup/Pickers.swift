import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// Chooses the project for all set-up screens.
struct ProjectPicker: View {
    @State private var model: ProjectChoiceModel

    init(workspace: Workspace) { _model = State(initialValue: ProjectChoiceModel(in: workspace)) }

    /// For a screen that also shows the project's name.
    init(model: ProjectChoiceModel) { _model = State(initialValue: model) }

    var body: some View {
        Picker("Project", selection: $model.selection) {
            ForEach(model.choices) { choice in Text(choice.label).tag(choice.id) }
        }
        .listRowBackground(Theme.card)
        .task { await model.run() }
        if model.untrusted != nil {
            Banner(text: Phrase.untrusted, tone: .warning, action: "Trust") { Task { await model.askToTrust() } }
                .listRowBackground(Theme.card)
                .asking(
                    model.trustQuestion, isPresented: $model.isConfirmingTrust
                ) {
                    Button("Trust") { Task { await model.trust() } }
                }
        }
    }
}

struct ScopePicker: View {
    @Binding var scope: ConfigScope
    var scopes = ConfigScope.all

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Picker("Scope", selection: $scope) {
                ForEach(scopes, id: \.self) { scope in Text(scope.label).tag(scope) }
            }
            .pickerStyle(.segmented)
            Note(scope.explanation, tone: .neutral)
        }
        .listRowBackground(Theme.card)
    }
}
