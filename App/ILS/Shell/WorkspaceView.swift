import ILSPresentation
import ILSScreens
import SwiftUI

/// The screens of one server. The sidebar stands beside them on an iPad, and is a drawer over them elsewhere.
struct WorkspaceView: View {
    @Bindable var workspace: Workspace
    @Environment(\.accessibilityReduceMotion) private var reducesMotion

    @Environment(\.horizontalSizeClass) private var sizeClass

    var body: some View {
        layout
            .sheet(item: $workspace.navigation.sheet) { sheet in
                view(of: sheet)
                    .overlay(alignment: .top) { ToastView(toasts: workspace.toasts) }
                    .modifier(Confirming(confirmation: workspace.confirmation))
            }
            .modifier(SessionQuestion(actions: workspace.actions))
            .modifier(Confirming(confirmation: workspace.confirmation, isOnTop: workspace.navigation.sheet == nil))
            .task { await workspace.run() }
            .task { await workspace.inbox.run() }
    }

    /// A large iPhone is also wide when it is turned, but would lose its screens' state at each turn.
    private var isSplit: Bool { Phone.isPad && sizeClass == .regular }

    /// The screens keep their place in it, so that resizing the window loses nothing. A diff gets the sidebar's room.
    private var layout: some View {
        ZStack(alignment: .leading) {
            HStack(spacing: 0) {
                if isSplit, !workspace.navigation.showsReview {
                    SidebarView(workspace: workspace).frame(width: 280).background(Theme.card)
                }
                screens
            }
            .accessibilityHidden(workspace.navigation.isSidebarOpen)
            if workspace.navigation.isSidebarOpen {
                scrim
                drawer
            }
        }
        .animation(reducesMotion ? nil : .easeOut(duration: 0.2), value: workspace.navigation.isSidebarOpen)
    }

    private var screens: some View {
        NavigationStack(path: $workspace.navigation.path) {
            destination
                .modifier(ScreenFrame(workspace: workspace))
                .toolbar {
                    ToolbarItem(placement: .topBarLeading) {
                        if !isSplit {
                            Button("Menu", systemImage: "line.3.horizontal") {
                                workspace.navigation.isSidebarOpen = true
                            }
                        }
                    }
                }
                .navigationDestination(for: Navigation.Screen.self) { screen in
                    // A fork takes its parent's place in the path, and must not inherit its model.
                    view(of: screen).id(screen).modifier(ScreenFrame(workspace: workspace))
                }
        }
    }

    private var scrim: some View {
        Color.black.opacity(0.65)
            .ignoresSafeArea()
            .onTapGesture { closeSidebar() }
            .accessibilityLabel("Close the menu")
            .accessibilityAddTraits(.isButton)
            .transition(.opacity)
            .zIndex(1)
    }

    private var drawer: some View {
        SidebarView(workspace: workspace)
            .frame(maxWidth: 300)
            .background(Theme.card)
            .gesture(DragGesture().onEnded { drag in if drag.translation.width < -50 { closeSidebar() } })
            .accessibilityAction(.escape) { closeSidebar() }
            .transition(.move(edge: .leading))
            .zIndex(2)
    }

    @ViewBuilder private var destination: some View {
        switch workspace.navigation.destination {
        case .home: HomeView(workspace: workspace)
        case .inbox: InboxView(workspace: workspace)
        case .sessions: SessionsView(workspace: workspace, list: workspace.sessions)
        case .search: SearchView(workspace: workspace)
        case .projects: ProjectsView(workspace: workspace)
        case .schedules: SchedulesView(workspace: workspace)
        case .usage: UsageView(workspace: workspace)
        case .skills: SkillsView(workspace: workspace)
        case .mcp: MCPServersView(workspace: workspace)
        case .plugins: PluginsView(workspace: workspace)
        case .changes: ChangesView(workspace: workspace)
        case .host: HostView(workspace: workspace)
        case .ready: RemoteSetupView(workspace: workspace)
        case .settings: SettingsView(workspace: workspace)
        }
    }

    @ViewBuilder private func view(of screen: Navigation.Screen) -> some View {
        switch screen {
        case .chat(let id, let messageID): ChatView(sessionID: id, messageID: messageID, workspace: workspace)
        case .subagent(let id, let name, let messageID):
            SubagentView(sessionID: id, name: name, messageID: messageID, workspace: workspace)
        case .review(let id, let query):
            HStack(spacing: 0) {
                if isSplit {
                    ChatView(sessionID: id, messageID: nil, workspace: workspace)
                    Divider()
                }
                ReviewView(sessionID: id, query: query, workspace: workspace)
            }
        case .ship(let id): ShipView(sessionID: id, workspace: workspace)
        case .tasks(let id): TasksView(sessionID: id, workspace: workspace)
        case .task(let taskID, let id): TaskOutputView(taskID: taskID, sessionID: id, workspace: workspace)
        case .preview(let request, let id): PreviewView(request: request, sessionID: id, workspace: workspace)
        case .find(let id): SearchView(sessionID: id, workspace: workspace)
        case .matches(let text, let form): SearchView(text: text, form: form, workspace: workspace)
        case .project(let id): ProjectView(id: id, workspace: workspace)
        case .search(let text, let projectID): SearchView(text: text, projectID: projectID, workspace: workspace)
        case .trash: TrashView(workspace: workspace)
        case .links: LinksView(workspace: workspace)
        case .devices: DevicesView(workspace: workspace)
        case .acknowledgements: AcknowledgementsView()
        case .licence(let library): LicenceView(library: library)
        case .alerts: AlertsView(workspace: workspace)
        case .doctor: DoctorView(workspace: workspace)
        case .host(let screen): HostScreenView(screen, workspace: workspace)
        case .setup(let screen): SetupScreenView(screen: screen, workspace: workspace)
        }
    }

    @ViewBuilder private func view(of sheet: Navigation.Sheet) -> some View {
        switch sheet {
        case .newSession(let folder): NewSessionView(folder: folder, workspace: workspace)
        case .sessionInfo(let sessionID): SessionInfoView(sessionID: sessionID, workspace: workspace)
        case .newSchedule(let id): ScheduleFormView(model: ScheduleFormModel(sessionID: id, in: workspace))
        case .schedule(let schedule): ScheduleFormView(model: ScheduleFormModel(schedule, in: workspace))
        case .released(let command): ContinueInTerminalView(command: command)
        case .export(let sessionID, let format): ExportView(sessionID: sessionID, format: format, workspace: workspace)
        case .wholeOutput(let address): WholeOutputView(address: address, workspace: workspace)
        case .picture(let address): PictureSheet(address: address, workspace: workspace)
        case .selectableText(let text): SheetFrame(title: ChatWording.selectText) { SelectableText(text: text) }
        case .undo(let target, let id): UndoView(target: target, sessionID: id, workspace: workspace)
        case .context(let id): ContextView(sessionID: id, workspace: workspace)
        case .sideQuestion(let id): SideQuestionView(sessionID: id, workspace: workspace)
        case .projectCommands(let id): ProjectCommandsView(projectID: id, workspace: workspace)
        case .editor(let file): EditorView(file: file, workspace: workspace)
        case .newSkill: NewSkillView(workspace: workspace)
        case .newSubagent: NewSkillView(isSubagent: true, workspace: workspace)
        case .hook(let hook, let scope, let events):
            HookFormView(model: HookFormModel(hook, scope: scope, in: workspace), events: events)
        case .mcpLogin(let server): MCPLoginView(model: MCPLoginModel(server, in: workspace))
        case .claudeLogin: ClaudeLoginView(model: ClaudeLoginModel(in: workspace))
        case .newMCPServer(let scope): MCPFormView(server: nil, scope: scope, workspace: workspace)
        case .mcpServer(let server): MCPFormView(server: server, workspace: workspace)
        }
    }

    private func closeSidebar() { workspace.navigation.isSidebarOpen = false }
}
