import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The pending approvals of all sessions.
@MainActor @Observable
public final class InboxModel {
    public struct Entry: Identifiable {
        public let id: String
        public let sessionID: String
        public let serverID: String
        /// The project and the session that ask.
        public let origin: String
        /// It lasts as long as the request, so that scrolling away loses nothing that was typed.
        public let approval: ApprovalModel
    }

    public private(set) var entries: [Entry] = []
    public private(set) var state = LoadState.loading

    @ObservationIgnored private weak var workspace: Workspace?
    @ObservationIgnored private var order = RequestOrder()

    private static let limit = 100

    init(in workspace: Workspace) { self.workspace = workspace }

    /// For the badge. A chat shows its own approvals, so there it counts only those of other sessions.
    public var countElsewhere: Int {
        guard let navigation = workspace?.navigation else { return 0 }
        if case .chat(let id, _) = navigation.path.last { return entries.count { $0.sessionID != id } }
        return isShowing ? 0 : entries.count
    }

    var isShowing: Bool { workspace?.navigation.destination == .inbox && workspace?.navigation.path.isEmpty == true }

    /// Follows the server in the foreground, until its task is cancelled.
    public func run() async { await workspace?.lifecycle.whileActive { [self] in await follow() } }

    public func refresh() async {
        guard let workspace else { return }
        let request = order.next()
        do {
            let waiting = try await workspace.connection.perform { try await $0.permissions(limit: Self.limit) }
            if order.admits(responseTo: request) { show(waiting.items, in: workspace) }
        } catch {
            if order.admits(failureOf: request) { state.fail(with: error) }
        }
    }

    private func follow() async {
        var failures = 0
        while let workspace, workspace.connection.state != .unpaired {
            do {
                for try await waiting in workspace.connection.client.waitingPermissions(limit: Self.limit) {
                    // Session lists also show which sessions are waiting, so they need a refresh.
                    if waiting.count != entries.count { workspace.connection.checkNow() }
                    failures = 0
                    order.dropPending()
                    show(waiting, in: workspace)
                }
            } catch {
                if let error = error as? ILSError { workspace.connection.note(error) }
                state.fail(with: error)
            }
            failures += 1
            guard await workspace.platform.wait(ILSClient.backOff(afterFailures: failures)) else { return }
        }
    }

    private func show(_ waiting: [Permission], in workspace: Workspace) {
        let isShown = { (entry: Entry, permission: Permission) in
            entry.id == permission.requestId && entry.approval.card.revision == permission.revision
        }
        guard !entries.elementsEqual(waiting, by: isShown) || (state != .loaded && state != .empty(.inbox)) else {
            return
        }
        let unmoved = zip(entries, waiting).prefix(while: isShown).count
        for entry in entries.dropFirst(unmoved) { entry.approval.noteMove() }
        entries = waiting.map { permission in
            entries.first { isShown($0, permission) } ?? entry(for: permission, in: workspace)
        }
        state = entries.isEmpty ? .empty(.inbox) : .loaded
    }

    private func entry(for permission: Permission, in workspace: Workspace) -> Entry {
        let project = permission.projectPath?.split(separator: "/").last.map(String.init)
        return Entry(
            id: permission.requestId, sessionID: permission.sessionId, serverID: workspace.serverID,
            origin: Wording.facts(
                project, workspace.machines.all.count > 1 ? workspace.name : nil, permission.sessionTitle),
            approval: ApprovalModel(ApprovalCard(permission), in: workspace))
    }
}
