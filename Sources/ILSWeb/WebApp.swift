import HTTPServer
import ILSGate
import ILSPresentation
import ILSServices
import ILSShared

/// The web app's routes. Links and forms do the navigation; the chat's scripts call the JSON API.
package struct WebApp: Sendable {
    let services: Services
    let overviews: OverviewSource

    package init(services: Services) {
        self.services = services
        overviews = OverviewSource(
            server: services.status, sessions: services.chat.sessions, chat: services.chat.service,
            dashboard: services.setup.dashboard,
            settingsHistory: services.setup.history, jobs: services.setup.jobs, schedules: services.chat.schedules,
            planLimits: services.history.planLimits)
    }

    package func addRoutes(to router: inout Router<Handler>) {
        addPublicRoutes(to: &router)
        router.add(
            "POST", "/live",
            Handler(
                run: LiveConnection(
                    overviews: overviews, sessions: services.chat.sessions, chat: services.chat.service,
                    messages: services.chat.messages, changes: services.core.changes
                ).respond))
        router.page("/", HomePage(overviews: overviews).show)
        addHistoryPages(to: &router)
        addServerPages(to: &router)
        addSessionRoutes(to: &router)
        addChatRoutes(to: &router)
        addScheduleRoutes(to: &router)
        addSetupRoutes(to: &router)
        addTerminalRoutes(to: &router)
        addAlertRoutes(to: &router)
        addHostRoutes(to: &router)
    }

    @Sendable package static func errorPage(for error: APIError) -> HTTPResponse {
        guard error.code != .unauthorized else { return PairingPage.page() }
        let title = error.code == .notFound ? "Not found" : Phrase.failureTitle
        return .document(title: title) {
            Tag.main(.class("solo")) {
                Tag.div(.class("stack")) {
                    Tag.h1 { title }
                    Tag.p { Component.sentence(error.reason) }
                    Tag.button(.class("button primary"), .data("goes-to-previous")) { "Go back" }
                    Tag.a(.class("button"), .href("/")) { "Go to Home" }
                }
            }
        }
    }

    /// These need no paired device.
    private func addPublicRoutes(to router: inout Router<Handler>) {
        let pairing = PairingPage(gate: services.access.gate, pairingService: services.access.pairing)
        let asset = Handler(isPublic: true) {
            try Assets.response(for: $0.id, version: $0.request.parameters["version"] ?? "")
        }
        router.add("GET", "/assets/:version/:id", asset)
        router.add("GET", "/pair", Handler(isPublic: true, run: pairing.show))
        router.add("POST", "/pair", Handler(isPublic: true, run: pairing.submit))
    }

    private func addHistoryPages(to router: inout Router<Handler>) {
        let (projects, search) = (
            ProjectPages(overviews: overviews, projectsService: services.history.projects),
            SearchPage(overviews: overviews, projects: services.history.projects, search: services.history.search)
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
        router.page("/doctor", DoctorPage(overviews: overviews, doctor: services.machine.doctor).show)
        router.page("/devices", devices.show)
        router.redirecting("/devices/:id/revoke", devices.revoke)
    }
}
