import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// What needs the user, and the composer that starts a task.
@MainActor @Observable
public final class HomeModel {
    public private(set) var projects: [Project] = []
    public private(set) var isStarting = false
    /// The choices begin as those of the last session that was started in ILS.
    public var path = ""
    public var form = SessionForm()

    /// Both by server.
    private var unread: [String: [Session]] = [:]
    private var active: [String: [Session]] = [:]
    private var models: [ClaudeModel] = []
    private var draft = ""
    private let workspace: Workspace

    private static let draftName = "home"

    public init(in workspace: Workspace) { self.workspace = workspace }

    public var text: String {
        get { draft }
        set {
            if draft.isEmpty, models.isEmpty { Task { await loadModels() } }
            draft = newValue
            workspace.documents["drafts"].save(newValue.isEmpty ? nil : newValue, as: Self.draftName)
        }
    }

    public var sections: [HomeSection] {
        HomeSection.all(
            unread: machines.merged { unread[$0.serverID] ?? [] },
            active: machines.merged { active[$0.serverID] ?? [] },
            withCards: Set(machines.approvals.map(\.sessionID)))
    }

    /// The recent sessions that are not listed above.
    public var recent: [Session] {
        let above = Set(sections.flatMap(\.sessions).map(\.id) + machines.approvals.map(\.sessionID))
        return Array(
            machines.merged(\.recent.items).filter { !above.contains($0.id) }.prefix(machines.all.count > 1 ? 15 : .max)
        )
    }

    /// Where the task will run. Choosing another server makes that the active one, and takes the text along.
    public var serverID: String {
        get { workspace.serverID }
        set {
            guard newValue != serverID, let other = workspace.app?.workspace(ofMachine: newValue) else { return }
            Task {
                let waiting: String? = await other.documents["drafts"].load(Self.draftName)
                let joined = [waiting ?? "", draft].filter { !$0.isEmpty }.joined(separator: "\n\n")
                other.documents["drafts"].save(joined, as: Self.draftName)
                text = ""
                machines.open([], on: newValue)
            }
        }
    }

    private var machines: Machines { workspace.machines }

    public var canStart: Bool { !isStarting && !path.isEmpty && !draft.allSatisfy(\.isWhitespace) }
    public var modelChoices: [Choice] { form.modelChoices(from: models) }
    public var modeChoices: [Choice] {
        form.modeChoices(allowsBypass: workspace.connection.status?.allowsBypass == true, isNew: true)
    }

    /// Keeps it fresh until its task is cancelled.
    public func run() async {
        if let saved: String = await workspace.documents["drafts"].load(Self.draftName), draft.isEmpty { draft = saved }
        await machines.onEach { [self] each in
            await each.keepFresh { [self] in
                let id = each.serverID
                unread[id] = await sessions(HomeSection.unread, of: each) ?? unread[id]
                active[id] = await sessions(HomeSection.active, of: each) ?? active[id]
                if each === workspace { await loadProjects() }
            }
        }
    }

    /// Once the session exists, the text is its draft. If the message is refused, the chat has the text.
    public func start() async {
        guard canStart else { return }
        isStarting = true
        defer { isStarting = false }
        let made = await workspace.attempt {
            try await $0.call(Routes.createSession, body: form.request(in: path))
        } onceTrusted: { [self] in
            await start()
        }
        guard let made else { return }
        let composer = workspace.composer(for: made.id)
        composer.takeBack(UnsentMessages(droppedPrompts: [draft]))
        text = ""
        _ = await composer.send { _ in }
        await workspace.enter(made)
    }

    private func loadProjects() async {
        guard projects.isEmpty,
            let listed = try? await workspace.connection.perform({
                try await $0.call(Routes.projects, query: ["limit": 30])
            })
        else { return }
        let last = await sessions(SessionFilter(source: .ils), of: workspace)?.first
        (form.model, form.permissionMode) = (last?.model ?? "", last?.permissionMode)
        (projects, path) = (
            listed.items, (listed.items.first { $0.id == last?.projectId } ?? listed.items.first)?.path ?? ""
        )
    }

    private func sessions(_ filter: SessionFilter, of workspace: Workspace) async -> [Session]? {
        try? await workspace.connection.perform { try await $0.sessions(filter, limit: HomeSection.limit).items }
    }

    private func loadModels() async {
        models = (try? await workspace.connection.perform { try await $0.models() }) ?? models
    }
}
