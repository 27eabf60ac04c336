import HTTPServer
import ILSGate
import ILSPresentation
import ILSServices
import ILSShared

/// The web app's routes. Links and forms do the navigation; the chat's scripts call the JSON API.
package struct WebApp: Sendable {
    let services: Services
    let overviews: OverviewSource
    let gateway: SessionGateway
    private let gate: Gate

    package init(services: Services, gate: Gate) {
        (self.services, self.gate) = (services, gate)
        gateway = SessionGateway(links: services.links, chat: services.chat, git: services.git, core: services.core)
        overviews = OverviewSource(
            server: services.status, sessions: gateway,
            lists: ShownLists(links: services.links, search: services.history.search, own: services.chat),
            dashboard: services.setup.dashboard,
            settingsHistory: services.setup.history, jobs: services.setup.jobs, schedules: services.chat.schedules,
            planLimits: services.history.planLimits)
    }

    package func addRoutes(to router: inout Router<Handler>) {
        addAccessRoutes(to: &router)
        let live = LiveConnection(
            overviews: overviews, sessions: gateway, changes: services.core.changes)
        router.add("POST", "/live", Handler(run: live.stream))
        router.add("GET", "/live", Handler(run: live.socket))
        router.page(
            "/",
            HomePage(
                overviews: overviews, alerts: services.alerts.service, sessions: services.chat.sessions,
                projects: services.history.projects, retention: services.history.retention
            ).show)
        addHistoryPages(to: &router)
        addServerPages(to: &router)
        addSessionRoutes(to: &router)
        addChatRoutes(to: &router)
        addGitRoutes(to: &router)
        addScheduleRoutes(to: &router)
        addSetupRoutes(to: &router)
        addTerminalRoutes(to: &router)
        addAlertRoutes(to: &router)
        addHostRoutes(to: &router)
    }

    package var failurePages: any FailurePages { ErrorPages(browsers: gate.browsers) }

    /// Most of these need no paired device.
    private func addAccessRoutes(to router: inout Router<Handler>) {
        let pairing = PairingPage(
            gate: gate, pairingService: services.access.pairing, addresses: services.access.remote.addresses)
        let asset = Handler(isPublic: true) {
            try Assets.response(for: $0.id, version: $0.request.parameters["version"] ?? "")
        }
        router.add("GET", "/assets/:version/:id", asset)
        // A worker's scope is the folder that it is served from, and its address must outlast a new version.
        router.add(
            "GET", "/worker.js", Handler(isPublic: true) { _ in try Assets.response(for: "worker.js", version: "") })
        router.add("GET", "/pair", Handler(isPublic: true, run: pairing.show))
        router.add("POST", "/pair", Handler(isPublic: true, run: pairing.submit))
        CertificateGuide(addresses: services.access.remote.addresses, serverName: services.core.settings.name)
            .addRoutes(to: &router)
        CookieRecovery(devices: services.access.devices, browsers: gate.browsers).addRoutes(to: &router)
        let sign = Handler { [gate] call in
            let path = String(decoding: call.request.body, as: UTF8.self)
            let signature = gate.signedURLs.signature(
                path: path, query: call.request.query, for: try call.pairedDevice())
            return HTTPResponse(contentType: "text/plain", bytes: signature.utf8)
        }
        router.add("POST", "/signature", sign)
    }

    private func addHistoryPages(to router: inout Router<Handler>) {
        let (projects, search) = (
            ProjectPages(overviews: overviews, projectsService: services.history.projects),
            SearchPage(
                overviews: overviews, projects: services.history.projects, search: services.history.search,
                indexer: services.history.indexer)
        )
        router.page("/projects", projects.all)
        router.page("/projects/:id", projects.one)
        router.page("/search", search.show)
        router.page("/search/results", search.fragment)
        router.page("/usage", UsagePage(overviews: overviews, usage: services.history.usage).show)
    }

    private func addServerPages(to router: inout Router<Handler>) {
        let devices = DevicesPage(
            overviews: overviews, revocation: services.revocation, devicesService: services.access.devices)
        router.page("/doctor", DoctorPage(overviews: overviews, server: services.status).show)
        router.page("/devices", devices.show)
        MachinesPage(overviews: overviews, links: services.links).addRoutes(to: &router)
        router.redirecting("/devices/:id/revoke", devices.revoke)
    }
}
