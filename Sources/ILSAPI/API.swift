import HTTPServer
import ILSGate
import ILSLinks
import ILSServices
import ILSShared

/// The JSON API. Its handlers only decode, call a service and encode.
package struct API: Sendable {
    static let sessionPageLimit = 100

    private let services: Services

    package init(services: Services) { self.services = services }

    /// The two routes that take attachments allow a larger body.
    @Sendable package static func uploadLimit(for request: HTTPRequest) -> Int? {
        let takesAttachments = request.path == Routes.chat.route.pattern || request.path.hasSuffix("/messages")
        return request.method == "POST" && takesAttachments ? 32 << 20 : nil
    }

    /// Call it before any other routes are added.
    package func addRoutes(to router: inout Router<Handler>) {
        addOwnRoutes(to: &router, merged: MergedLists(links: services.links, search: services.history.search))
        MachineRoutes(links: services.links, revocation: services.revocation).add(to: &router)
        router.wrapHandlers { Relay(links: services.links).wrapping($2, of: Route(method: $0, pattern: $1)) }
    }

    private func addOwnRoutes(to router: inout Router<Handler>, merged: MergedLists) {
        AlertRoutes(
            alerts: services.alerts.service, viewers: services.alerts.viewers, hook: services.setup.hook,
            chat: services.chat.service
        ).add(
            to: &router)
        ChatRoutes(
            sessions: services.chat.sessions, chat: services.chat.service, changesService: services.core.changes,
            merged: merged
        )
        .add(to: &router)
        ConfigRoutes(config: services.setup.config, history: services.setup.history).add(to: &router)
        DashboardRoutes(history: services.setup.history, jobs: services.setup.jobs, dashboard: services.setup.dashboard)
            .add(to: &router)
        DocumentRoutes(documents: services.setup.documents).add(to: &router)
        FileEditingRoutes(editor: services.fileEditor).add(to: &router)
        HistoryRoutes(
            history: services.chat.messages, search: services.history.search, usage: services.history.usage,
            planLimits: services.history.planLimits, merged: merged
        )
        .add(to: &router)
        HookRoutes(hooks: services.setup.hookEditor).add(to: &router)
        HostRoutes(
            server: services.status, pairing: services.access.pairing, remote: services.access.remote,
            monitor: services.machine.monitor, processes: services.machine.processes, files: services.machine.files,
            keepAwake: services.machine.keepAwake
        ).add(to: &router)
        MCPRoutes(mcp: services.setup.mcp, logins: services.setup.mcpLogins, mcpRegistry: services.setup.mcpRegistry)
            .add(to: &router)
        PluginRoutes(plugins: services.setup.plugins, marketplaces: services.setup.marketplaces).add(to: &router)
        ProjectRoutes(
            sessions: services.chat.sessions, projects: services.history.projects, trust: services.history.trust,
            folders: services.history.folders, git: services.git.service
        ).add(to: &router)
        ReviewRoutes(
            sessions: services.chat.sessions, chat: services.chat.service, review: services.git.review,
            comments: services.git.comments, undo: services.git.undo
        ).add(to: &router)
        ShippingRoutes(sessions: services.chat.sessions, chat: services.chat.service, git: services.git).add(
            to: &router)
        ServerRoutes(
            server: services.status, revocation: services.revocation,
            retention: services.history.retention, devices: services.access.devices, pairing: services.access.pairing,
            claude: services.core.claude
        ).add(to: &router)
        ScheduleRoutes(schedules: services.chat.schedules).add(to: &router)
        SessionRoutes(sessions: services.chat.sessions, trash: services.chat.trash, merged: merged).add(to: &router)
        SkillRoutes(
            skills: services.setup.skills, skillSearch: services.setup.skillSearch,
            skillInstaller: services.setup.skillInstaller, gitHub: services.setup.gitHub
        ).add(to: &router)
        TaskRoutes(chat: services.chat.service, previews: services.previews).add(to: &router)
        TerminalRoutes(terminals: services.terminals).add(to: &router)
    }
}

extension Router<Handler> {
    /// Adds a route whose result goes out in the envelope.
    mutating func add<Input: Decodable & Sendable, Output: Encodable & Sendable>(
        _ endpoint: Endpoint<Input, Output>, isPublic: Bool = false,
        run: @escaping @Sendable (Call, Input) async throws -> Output
    ) {
        add(responding: endpoint, isPublic: isPublic) { .json(Envelope(try await run($0, $1))) }
    }

    /// Adds a pair of routes that switch something on and off.
    mutating func addSwitch(
        on: Routes.Plain<Enablement>, off: Routes.Plain<Enablement>,
        run: @escaping @Sendable (Call, _ isEnabled: Bool) async throws -> Void
    ) {
        for (endpoint, isEnabled) in [(on, true), (off, false)] {
            add(endpoint) { call, _ in
                try await run(call, isEnabled)
                return Enablement(isEnabled)
            }
        }
    }

    /// Adds a route that makes its own response.
    mutating func add<Input: Decodable & Sendable, Output>(
        responding endpoint: Endpoint<Input, Output>, isPublic: Bool = false,
        run: @escaping @Sendable (Call, Input) async throws -> HTTPResponse
    ) {
        let handler = Handler(isPublic: isPublic) { call in try await run(call, RequestJSON.decode(call.request.body)) }
        add(endpoint.route.method, endpoint.route.pattern, handler)
    }
}
