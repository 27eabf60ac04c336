import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct ChangeView: View {
    private let setup: SetupActions
    @State private var model: ChangeModel

    init(id: String, workspace: Workspace) {
        setup = workspace.setup
        _model = State(initialValue: ChangeModel(id: id, in: workspace))
    }

    var body: some View {
        ScrollView {
            if let change = model.change.value {
                VStack(alignment: .leading, spacing: Theme.Space.medium) {
                    RowSummary(title: change.summary, description: change.path, detail: change.rowDetail)
                    UndoButton(change: change, setup: setup)
                    LazyVStack(alignment: .leading, spacing: 0) {
                        ForEach(change.lines) { line in row(for: line) }
                    }
                }
                .padding(Theme.Space.medium)
            } else {
                LoadStateView(state: model.change.state) { await model.change.refresh() }
            }
        }
        .navigationTitle("Change")
        .navigationBarTitleDisplayMode(.inline)
        .refreshable { await model.change.refresh() }
        .task { await model.run() }
    }

    private func row(for line: ChangeLine) -> some View {
        Text((line.sign.isEmpty ? " " : line.sign) + line.text)
            .font(Theme.code)
            .foregroundStyle(color(of: line.kind))
            .accessibilityLabel(line.sign.isEmpty ? line.text : line.kind.rawValue + ": " + line.text)
    }

    private func color(of kind: ChangeLine.Kind) -> Color {
        switch kind {
        case .heading: Theme.accent
        case .added: Theme.color(of: .active)
        case .removed: Theme.color(of: .error)
        case .unchanged: Theme.secondaryText
        }
    }
}
