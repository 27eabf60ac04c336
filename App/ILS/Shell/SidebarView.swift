import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

struct SidebarView: View {
    let workspace: Workspace

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.small) {
            header
            ScrollView {
                VStack(alignment: .leading, spacing: Theme.Space.tiny) {
                    ForEach(Navigation.Destination.allCases) { destination in row(for: destination) }
                    SidebarRow(isCurrent: false) {
                        workspace.showTerminals()
                    } content: {
                        Label("Terminal", systemImage: "terminal")
                    }
                    Divider()
                    ForEach(workspace.recent.items) { session in row(for: session) }
                }
            }
            NewSessionButton(workspace: workspace)
        }
        .padding(Theme.Space.medium)
    }

    private var header: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            Wordmark()
            ConnectionLabel(connection: workspace.connection)
            Text(workspace.connection.server.name).font(.subheadline)
            Text(workspace.connection.addressLabel).font(Theme.smallCode).foregroundStyle(Theme.secondaryText)
        }
        .padding(Theme.Space.small)
    }

    private func row(for destination: Navigation.Destination) -> some View {
        let isCurrent = workspace.navigation.destination == destination && workspace.navigation.sessionID == nil
        return SidebarRow(isCurrent: isCurrent) {
            workspace.navigation.go(to: destination)
        } content: {
            Label(destination.rawValue, systemImage: symbol(of: destination))
            if destination == .inbox, !workspace.machines.approvals.isEmpty {
                Spacer()
                Badge(label: String(workspace.machines.approvals.count), tone: .warning)
            }
        }
    }

    private func row(for session: Session) -> some View {
        SidebarRow(isCurrent: workspace.navigation.sessionID == session.id) {
            workspace.navigation.openChat(session.id)
        } content: {
            VStack(alignment: .leading) {
                Text(session.title).font(.subheadline).lineLimit(1)
                Text(session.projectName ?? "").font(Theme.smallCode).foregroundStyle(Theme.secondaryText)
            }
            Spacer()
            if let badge = session.badge, badge.tone != .neutral { StatusDot(label: badge.label, tone: badge.tone) }
        }
    }

    private func symbol(of destination: Navigation.Destination) -> String {
        switch destination {
        case .home: "house"
        case .inbox: "tray"
        case .sessions: "bubble.left.and.bubble.right"
        case .search: "magnifyingglass"
        case .projects: "folder"
        case .schedules: "clock"
        case .usage: "chart.bar"
        case .skills: "sparkles"
        case .mcp: "server.rack"
        case .plugins: "puzzlepiece"
        case .changes: "clock.arrow.circlepath"
        case .host: "cpu"
        case .ready: "checklist"
        case .settings: "gearshape"
        }
    }
}

private struct SidebarRow<Content: View>: View {
    let isCurrent: Bool
    let open: @MainActor () -> Void
    @ViewBuilder let content: Content

    var body: some View {
        Button {
            open()
        } label: {
            HStack { content }
                .padding(.horizontal, Theme.Space.small)
                .frame(maxWidth: .infinity, minHeight: Theme.tapSize, alignment: .leading)
                .foregroundStyle(isCurrent ? Theme.accent : Theme.text)
                .background(isCurrent ? Theme.tint : Color.clear, in: Theme.controlShape)
                .contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .accessibilityAddTraits(isCurrent ? .isSelected : [])
    }
}
