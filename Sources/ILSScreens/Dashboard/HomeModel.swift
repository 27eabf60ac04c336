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

    private var unread: [Session] = []
    private var active: [Session] = []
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
        HomeSection.all(unread: unread, active: active, withCards: Set(workspace.inbox.entries.map(\.sessionID)))
    }

    /// The recent sessions that are not listed above.
    public var recent: [Session] {
        let above = Set(sections.flatMap(\.sessions).map(\.id) + workspace.inbox.entries.map(\.sessionID))
        return workspace.recent.items.filter { !above.contains($0.id) }
    }

    public var canStart: Bool { !isStarting && !path.isEmpty && !draft.allSatisfy(\.isWhitespace) }
    public var modelChoices: [Choice] { form.modelChoices(from: models) }
    public var modeChoices: [Choice] {
        form.modeChoices(allowsBypass: workspace.connection.status?.allowsBypass == true, isNew: true)
    }

    /// Keeps it fresh until its task is cancelled.
    public func run() async {
        if let saved: String = await workspace.documents["drafts"].load(Self.draftName), draft.isEmpty { draft = saved }
        await workspace.keepFresh { [self] in await refresh() }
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

    private func refresh() async {
        unread = await sessions(HomeSection.unread) ?? unread
        active = await sessions(HomeSection.active) ?? active
        guard projects.isEmpty,
            let listed = try? await workspace.connection.perform({
                try await $0.call(Routes.projects, query: ["limit": 30])
            })
        else { return }
        let last = await sessions(SessionFilter(source: .ils))?.first
        (form.model, form.permissionMode) = (last?.model ?? "", last?.permissionMode)
        (projects, path) = (
            listed.items, (listed.items.first { $0.id == last?.projectId } ?? listed.items.first)?.path ?? ""
        )
    }

    private func sessions(_ filter: SessionFilter) async -> [Session]? {
        try? await workspace.connection.perform { try await $0.sessions(filter, limit: HomeSection.limit).items }
    }

    private func loadModels() async {
        models = (try? await workspace.connection.perform { try await $0.models() }) ?? models
    }
}
