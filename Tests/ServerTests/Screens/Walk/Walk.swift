import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

/// Loads each place as its view does. No switch has a default, so a new place does not compile until it is here.
@MainActor
struct Walk {
    let phone: Phone
    let workspace: Workspace
    /// As `Type.case`.
    private(set) var visited: Set<String> = []
    private var current = ""

    init(phone: Phone, workspace: Workspace) {
        self.phone = phone
        self.workspace = workspace
    }

    mutating func note<Place>(_ place: Place) {
        current = "\(Place.self).\(Mirror(reflecting: place).children.first?.label ?? "\(place)")"
        visited.insert(current)
    }

    /// What lies under a screen is loaded too, since Back leads there.
    mutating func loadWhatIsShowing() async throws {
        let navigation = workspace.navigation
        try await load(navigation.destination)
        for screen in navigation.path { try await load(screen) }
        if let sheet = navigation.sheet { try await load(sheet) }
    }

    mutating func load(_ destination: Navigation.Destination) async throws {
        guard !visited.contains("Destination.\(destination)") else { return }
        note(destination)
        switch destination {
        case .home: try await show(DashboardModel(in: workspace), { await $0.run() }, \.stats.state)
        case .inbox: try await show(workspace.inbox, { await $0.run() }, \.state)
        case .sessions: try await show(workspace.sessions, { await $0.load() }, \.state)
        case .search: try await show(SearchModel(in: workspace), { await $0.load() }, \.state)
        case .projects: try await show(ProjectListModel(in: workspace), { await $0.run() }, \.state)
        case .schedules: try await show(SchedulesModel(in: workspace), { await $0.run() }, \.state)
        case .usage: try await show(UsageModel(in: workspace), { await $0.run() }, \.state)
        case .skills: try await show(SkillListModel(in: workspace), { await $0.run() }, \.list.state)
        case .mcp: try await show(MCPListModel(in: workspace), { await $0.run() }, \.list.state)
        case .plugins: try await show(PluginListModel(in: workspace), { await $0.run() }, \.list.state)
        case .changes: try await show(ChangeListModel(in: workspace), { await $0.run() }, \.list.state)
        case .host: try await load(HostScreen.monitor)
        case .ready: try await load(HostScreen.ready)
        case .settings: try await show(RetentionModel(in: workspace), { await $0.run() }, \.state)
        }
    }

    mutating func load(_ screen: Navigation.Screen) async throws {
        note(screen)
        switch screen {
        case .chat(let id, let message):
            try await show(ChatModel(sessionID: id, at: message, in: workspace), { await $0.run() }, \.state)
        case .subagent(let id, let name, let message):
            try await show(
                SubagentModel(sessionID: id, name: name, at: message, in: workspace), { await $0.run() }, \.state)
        case .review(let id, let query):
            try await show(ReviewModel(sessionID: id, query: query, in: workspace), { await $0.run() }, \.state)
        case .ship(let id): try await show(ShipModel(sessionID: id, in: workspace), { await $0.run() }, \.branch.state)
        case .tasks(let id), .task(_, let id):
            try await show(TasksModel(sessionID: id, in: workspace), { await $0.load() }, \.state)
        case .preview(let request, let id):
            try await show(PreviewModel(request, sessionID: id, in: workspace), { await $0.open() }, \.state)
        case .find(let id): try await show(SearchModel(sessionID: id, in: workspace), { await $0.load() }, \.state)
        case .matches(let text, let form):
            try await show(SearchModel(text: text, form: form, in: workspace), { await $0.load() }, \.state)
        case .project(let id): try await show(ProjectModel(id: id, in: workspace), { await $0.run() }, \.sessions.state)
        case .search(let text, let id):
            try await show(SearchModel(text: text, projectID: id, in: workspace), { await $0.load() }, \.state)
        case .trash: try await show(workspace.trash, { await $0.load() }, \.state)
        case .links: try await show(LinksModel(in: workspace), { await $0.run() }, \.machines.state)
        case .devices: try await show(DevicesModel(in: workspace), { await $0.run() }, \.state)
        case .acknowledgements: #expect(!Library.all.isEmpty)
        case .licence(let library):
            let text = library.text(in: URL(filePath: "\(Sandbox.root)/App/ILS/Licences"))
            #expect(text?.contains(library.copyright.trimmingPrefix("© ")) == true, "\(library.name)")
        case .doctor: try await show(DoctorModel(in: workspace), { await $0.load() }, \.checks.state)
        case .alerts: try await show(AlertsModel(in: workspace), { await $0.run() }, \.state)
        case .host(let screen): try await load(screen)
        case .setup(let screen): try await load(screen)
        }
    }

    mutating func load(_ screen: SetupScreen) async throws {
        note(screen)
        switch screen {
        case .skill(let id): try await show(SkillModel(id: id, in: workspace), { await $0.run() }, \.skill.state)
        case .skillSearch(let text):
            try await show(SkillSearchModel(text: text, in: workspace), { await $0.run() }, \.list.state)
        case .skillPreview(let repository, let path):
            let model = SkillPreviewModel(repository: repository, path: path, in: workspace)
            try await show(model, { await $0.load() }, \.preview.state)
        case .pluginOffers: try await show(PluginOffersModel(in: workspace), { await $0.run() }, \.state)
        case .marketplaces: try await show(MarketplacesModel(in: workspace), { await $0.run() }, \.list.state)
        case .effectiveSettings:
            try await show(EffectiveSettingsModel(in: workspace), { await $0.run() }, \.valuesState)
        case .permissionRules: try await show(EffectiveSettingsModel(in: workspace), { await $0.run() }, \.rulesState)
        case .hooks: try await show(HookListModel(in: workspace), { await $0.run() }, \.state)
        case .documents(let kind):
            try await show(DocumentListModel(kind, in: workspace), { await $0.run() }, \.list.state)
        case .trustedFolders: try await show(TrustedFoldersModel(in: workspace), { await $0.run() }, \.state)
        case .gitHubToken: try await show(GitHubTokenModel(in: workspace), { await $0.run() }, \.access.state)
        case .change(let id): try await show(ChangeModel(id: id, in: workspace), { await $0.run() }, \.change.state)
        }
    }

    mutating func load(_ screen: HostScreen) async throws {
        note(screen)
        switch screen {
        case .monitor:
            try await show(HostModel(in: workspace), { await $0.run() }, \.state)
            try await show(HostModel(in: workspace), { await $0.runProcesses() }, \.processState)
        case .folder(let path): try await show(FilesModel(path: path, in: workspace), { await $0.run() }, \.state)
        case .file(let path): try await show(FileModel(path: path, in: workspace) { $0 }, { await $0.load() }, \.state)
        case .remoteAccess: try await show(RemoteAccessModel(in: workspace), { await $0.run() }, \.state)
        case .ready: try await show(RemoteSetupModel(in: workspace), { await $0.run() }, \.state)
        }
    }

    mutating func load(_ sheet: Navigation.Sheet) async throws {
        note(sheet)
        switch sheet {
        case .newSession(let folder):
            let model = SessionFormModel(sessionID: nil, folder: folder, in: workspace)
            await model.load()
            #expect(model.folder.listing != nil && model.canSave)
        case .sessionInfo(let id):
            try await show(SessionFormModel(sessionID: id, in: workspace), { await $0.run() }, \.state)
        case .newSchedule(let id):
            let model = ScheduleFormModel(sessionID: id, in: workspace)
            await model.load()
            #expect(model.folder.listing != nil && model.form.preview().lines.count == 3)
        case .schedule(let schedule): #expect(ScheduleFormModel(schedule, in: workspace).canSave)
        case .export(let id, let format):
            try await show(ExportModel(sessionID: id, format: format, in: workspace), { await $0.load() }, \.state)
        case .wholeOutput(let address):
            try await show(WholeOutputModel(at: address, in: workspace), { await $0.load() }, \.state)
        case .picture(let address):
            try await show(PictureModel(at: address, in: workspace) { $0 }, { await $0.run() }, \.state)
        case .undo(let target, let id):
            try await show(UndoModel(target, sessionID: id, in: workspace), { await $0.load() }, \.preview.state)
        case .context(let id), .sideQuestion(let id):
            try await show(ContextModel(sessionID: id, in: workspace), { await $0.load() }, \.state)
        case .projectCommands(let id):
            try await show(ProjectCommandsModel(projectID: id, in: workspace), { await $0.load() }, \.state)
        case .editor(let file): try await show(EditorModel(file, in: workspace), { await $0.load() }, \.state)
        case .mcpServer(let server):
            let model = workspace.mcpForm(for: server)
            await model.refresh()
            #expect(model.problem == nil && model.form.name == server.name)
        // These start a login, so they have tests of their own.
        case .mcpLogin, .claudeLogin: break
        // These ask nothing of the server until they are saved.
        case .released, .selectableText, .newSkill, .newSubagent, .hook, .newMCPServer: break
        }
    }

    /// Expects content, or a note that says why there is none.
    private func show<Model: Sendable>(
        _ model: Model, _ run: @escaping @MainActor (Model) async -> Void, _ state: KeyPath<Model, LoadState>
    ) async throws {
        let showing = phone.show { await run(model) }
        defer { showing.cancel() }
        try await phone.wait { model[keyPath: state] != .loading }
        #expect(!model[keyPath: state].isFailure, "\(current): \(model[keyPath: state])")
    }
}
