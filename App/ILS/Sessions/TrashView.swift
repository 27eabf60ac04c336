import ILSPresentation
import ILSScreens
import SwiftUI

struct TrashView: View {
    let workspace: Workspace

    var body: some View {
        List {
            ForEach(workspace.trash.items) { session in
                HStack {
                    SessionSummary(session: session)
                    Button("Restore") { Task { await workspace.actions.restore(session) } }
                        .buttonStyle(.bordered)
                }
                .listRowBackground(Theme.card)
            }
            SessionListEnd(list: workspace.trash)
            if !workspace.trash.items.isEmpty {
                Section {
                    Button(TrashPhrase.empty, role: .destructive) {
                        workspace.actions.askToEmptyTrash(erasingClaudeFiles: false)
                    }
                    Button(TrashPhrase.emptyEverywhere, role: .destructive) {
                        workspace.actions.askToEmptyTrash(erasingClaudeFiles: true)
                    }
                }
                .listRowBackground(Theme.card)
            }
        }
        .navigationTitle("Trash")
        .refreshable { await workspace.trash.refresh() }
        .task { await workspace.trash.load() }
    }
}
