import ILSPresentation
import ILSScreens
import ILSShared
import SwiftUI

/// The rows of a list of sessions, with their swipe actions and menus.
struct SessionRows: View {
    let workspace: Workspace
    let list: SessionListModel?
    /// The sessions to show, if not all of the list's.
    var only: [Session]?

    var body: some View {
        ForEach(only ?? list?.items ?? [], id: \.rowID) { session in
            if workspace.machines.isElsewhere(session.machineId) { otherServersRow(session) } else { row(session) }
        }
        if let list { SessionListEnd(list: list) }
    }

    private func row(_ session: Session) -> some View {
        NavigationLink(value: Navigation.Screen.chat(sessionID: session.id)) { SessionSummary(session: session) }
            .listRowBackground(Theme.card)
            .swipeActions(edge: .trailing) {
                SwipeToRemove(title: "Delete") { Task { await workspace.actions.perform(.delete, on: session) } }
            }
            .swipeActions(edge: .leading) {
                SessionActionButton(
                    action: session.pinned ? .unpin : .pin, session: session, actions: workspace.actions
                ).tint(Theme.accent)
                SessionActionButton(action: .rename, session: session, actions: workspace.actions)
            }
            .contextMenu { SessionMenuItems(session: session, workspace: workspace) }
    }

    /// Its actions are in its chat's menu.
    private func otherServersRow(_ session: Session) -> some View {
        Button {
            workspace.machines.open([.chat(sessionID: session.id)], on: session.machineId)
        } label: {
            SessionSummary(session: session).contentShape(Rectangle())
        }
        .buttonStyle(.plain)
        .listRowBackground(Theme.card)
    }
}

/// A list's loading, empty or error state, or what loads its next page.
struct SessionListEnd: View {
    let list: SessionListModel

    var body: some View {
        if list.state != .loaded {
            LoadStateView(state: list.state) { await list.refresh() }
                .listRowBackground(Color.clear)
        } else if list.hasMore {
            Button(Phrase.showMore) { Task { await list.loadMore() } }
                .task(id: list.items.count) { await list.loadMore() }
        }
    }
}

struct SessionSummary: View {
    let session: Session

    var body: some View {
        VStack(alignment: .leading, spacing: Theme.Space.tiny) {
            HStack {
                if session.isUnread == true {
                    Image(systemName: "circle.fill").font(.caption2).foregroundStyle(Theme.accent)
                        .accessibilityLabel("Unread")
                }
                if session.pinned {
                    Image(systemName: "pin.fill").font(.caption).foregroundStyle(Theme.accent)
                        .accessibilityLabel("Pinned")
                }
                Text(session.title).font(.headline).lineLimit(2)
                Spacer()
                if session.status == .running { LivePulse() }
                if session.isReadOnly {
                    Image(systemName: "lock").font(.caption).foregroundStyle(Theme.secondaryText)
                        .accessibilityLabel(Phrase.readOnlyMark)
                }
                if let badge = session.badge { Badge(label: badge.label, tone: badge.tone) }
            }
            if let news = session.news { Text(news).font(.subheadline).lineLimit(2) }
            Text(session.projectName ?? "").font(Theme.code).foregroundStyle(Theme.accent)
            Text(session.listDetails).font(.footnote).foregroundStyle(Theme.secondaryText)
            if let changes = session.unreadChanges { Badge(label: changes, tone: .neutral) }
            if let badge = session.runBadge { Badge(badge) }
        }
        .accessibilityElement(children: .combine)
    }
}

/// Decorative: the badge beside it gives the same state in words.
private struct LivePulse: View {
    @Environment(\.accessibilityReduceMotion) private var reducesMotion

    var body: some View {
        Image(systemName: "circle.fill")
            .font(.caption2)
            .foregroundStyle(Theme.color(of: .active))
            .symbolEffect(.pulse, isActive: !reducesMotion)
            .accessibilityHidden(true)
    }
}
