import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct TrustedFoldersView: View {
    @State private var model: TrustedFoldersModel

    init(workspace: Workspace) { _model = State(initialValue: TrustedFoldersModel(in: workspace)) }

    var body: some View {
        List {
            Section {
                ForEach(model.folders.value ?? []) { folder in row(for: folder) }
            } footer: {
                Text(Phrase.trustedFoldersHint)
            }
            LoadStateView(state: model.state) { await model.folders.refresh() }.listRowBackground(Color.clear)
        }
        .navigationTitle(Phrase.trustedFolders)
        .refreshable { await model.folders.refresh() }
        .task { await model.run() }
    }

    private func row(for folder: TrustedFolder) -> some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            Text(folder.path).font(Theme.smallCode)
            Note(folder.extent.explanation, tone: .neutral)
            Button(Phrase.endTrust, role: .destructive) { model.askToEndTrust(in: folder) }.buttonStyle(.bordered)
        }
        .listRowBackground(Theme.card)
    }
}
