import Foundation
import ILSPresentation
import ILSShared
import Observation

/// Merges the lists of all saved servers on the phone. Each loads by itself, so one that sleeps delays no other.
@MainActor @Observable
public final class Machines {
    /// This phone's id for the one server that lists show, or empty for all.
    public var filter = ""

    @ObservationIgnored private weak var app: AppModel?

    init(in app: AppModel) { self.app = app }

    /// Empty with one server.
    public var choices: [Choice] {
        all.count < 2
            ? [] : [Choice(id: "", label: MachinePhrase.all)] + all.map { Choice(id: $0.serverID, label: $0.name) }
    }

    /// A sentence for each other server that does not answer. The active one has its banner.
    public var notices: [String] {
        shown.filter { $0 !== all.first }.compactMap { other in
            let connection = other.connection
            guard connection.state == .offline || connection.state == .unpaired else { return nil }
            let isAsleep = connection.state == .offline && connection.route.problem == nil
            return isAsleep
                ? MachinePhrase.asleep(other.name, lastSeenAt: connection.lastSeenAt) : connection.banner?.text
        }
    }

    /// The approvals that wait. Each card is answered on its own server.
    public var approvals: [InboxModel.Entry] { shown.flatMap(\.inbox.entries) }
    /// For the inbox's badge, which no filter narrows.
    public var approvalsElsewhere: Int {
        guard let active = all.first, !active.inbox.isShowing else { return 0 }
        return all.dropFirst().reduce(active.inbox.countElsewhere) { $0 + $1.inbox.entries.count }
    }

    /// The session list, down to where every server that answers has been loaded.
    public var sessions: [Session] {
        let ends = shown.filter { $0.sessions.hasMore && $0.connection.state == .online }.compactMap {
            $0.sessions.items.last?.lastActiveAt
        }
        return merged(\.sessions.items).filter {
            all.count < 2 || $0.pinned || $0.lastActiveAt >= ends.max() ?? .distantPast
        }
    }

    /// Call it when the active server's list appears or its filter changes.
    public func loadSessions() async {
        guard let own = all.first?.sessions else { return }
        await onEach {
            ($0.sessions.scope, $0.sessions.search) = (own.scope, own.search)
            await $0.sessions.load()
        }
    }

    public var hasMoreSessions: Bool { shown.contains(where: \.sessions.hasMore) }
    public func loadMoreSessions() async { await onEach { await $0.sessions.loadMore() } }

    /// Whether a row belongs to a server other than the active one.
    public func isElsewhere(_ serverID: String?) -> Bool { serverID != nil && serverID != all.first?.serverID }

    /// Shows screens of any server, above the list that is showing.
    public func open(_ path: [Navigation.Screen], on serverID: String?) {
        guard let app, let active = app.workspace else { return }
        guard isElsewhere(serverID) else {
            active.navigation.path += path.suffix(1)
            return
        }
        guard let other = serverID.flatMap(app.workspace(ofMachine:)) else { return }
        let destination = active.navigation.destination
        app.activate(other.connection.server)
        other.navigation.go(to: destination)
        other.navigation.path = path
    }

    var all: [Workspace] { app?.workspaces ?? [] }
    /// A filter for a server that has been forgotten counts as none.
    var shown: [Workspace] { all.first { $0.serverID == filter }.map { [$0] } ?? all }

    /// With several servers, each session names its own, and pinned ones come first and then the newest.
    func merged(_ list: (Workspace) -> [Session]) -> [Session] {
        guard all.count > 1 else { return all.flatMap(list) }
        return shown.flatMap { workspace in
            list(workspace).map { session in
                var session = session
                session.machineId = workspace.serverID
                session.machineName = workspace.name + (workspace.connection.state == .offline ? " (asleep)" : "")
                return session
            }
        }.sorted { $0.pinned == $1.pinned ? $0.lastActiveAt > $1.lastActiveAt : $0.pinned }
    }

    /// Runs it for all servers at once.
    func onEach(_ work: @escaping @MainActor (Workspace) async -> Void) async {
        await Self.together(all.map { workspace in { await work(workspace) } })
    }

    static func together(_ jobs: [@MainActor () async -> Void]) async {
        let tasks = jobs.map { job in Task { await job() } }
        await withTaskCancellationHandler {
            for task in tasks { await task.value }
        } onCancel: {
            for task in tasks { task.cancel() }
        }
    }
}

extension Session {
    /// Two machines can have copies of one session.
    public var rowID: String { (machineId ?? "") + id }
}
