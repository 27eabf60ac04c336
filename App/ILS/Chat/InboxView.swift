import ILSPresentation
import ILSScreens
import SwiftUI

struct InboxView: View {
    let workspace: Workspace

    private var inbox: InboxModel { workspace.inbox }

    var body: some View {
        ScrollView {
            LazyVStack(alignment: .leading, spacing: Theme.Space.medium) {
                MachineFilter(machines: workspace.machines)
                if workspace.machines.approvals.isEmpty { LoadStateView(state: inbox.state) { await inbox.refresh() } }
                ForEach(workspace.machines.approvals) { entry in InboxEntryView(entry: entry, workspace: workspace) }
            }
            .padding(Theme.Space.medium)
        }
        .scrollDismissesKeyboard(.interactively)
        .navigationTitle("Inbox")
        .refreshable { await inbox.refresh() }
        .task { await inbox.refresh() }
    }
}

struct InboxEntryView: View {
    let entry: InboxModel.Entry
    let workspace: Workspace

    var body: some View {
        VStack(alignment: .leading, spacing: 0) {
            // In a list, a `NavigationLink` would take the taps of the whole row.
            Button {
                workspace.machines.open([.chat(sessionID: entry.sessionID)], on: entry.serverID)
            } label: {
                Text(entry.origin + " ›").font(.subheadline).lineLimit(1).frame(minHeight: Theme.tapSize)
            }
            .buttonStyle(.plain)
            .foregroundStyle(Theme.accent)
            .accessibilityHint("Opens the session")
            ApprovalView(model: entry.approval).id(entry.approval.card.revision)
        }
    }
}

/// The inbox button in every screen's toolbar. It shows while there are approvals that are not on that screen.
struct InboxButton: View {
    let workspace: Workspace

    var body: some View {
        let count = workspace.machines.approvalsElsewhere
        if count > 0 {
            Button {
                workspace.navigation.go(to: .inbox)
            } label: {
                HStack(spacing: 2) {
                    Image(systemName: "tray")
                    Badge(label: String(count), tone: .warning)
                }
            }
            .accessibilityLabel("Inbox, " + String(count) + " waiting")
        }
    }
}
