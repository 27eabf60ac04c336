import HTTPServer
import ILSServices
import ILSShared

extension API {
    func addDashboardRoutes(to router: inout Router<Handler>) {
        let setup = services.setup
        router.add(Routes.stats) { _, _ in try await setup.dashboard.stats() }
        router.add(Routes.recentSessions) { call, _ in
            try await setup.dashboard.recentSessions(call.window(maximum: Self.sessionPageLimit, usual: 10))
        }
        router.add(Routes.activity) { call, _ in try await setup.history.activity(call.window(usual: 10)) }
        router.add(Routes.jobs) { call, _ in Page(of: setup.jobs.running, in: try call.window()) }
    }
}
