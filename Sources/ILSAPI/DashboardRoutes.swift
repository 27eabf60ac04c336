import HTTPServer
import ILSCore
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for the dashboard's counts, recent sessions, activity and running jobs.
struct DashboardRoutes: Sendable {
    let history: ConfigHistoryService
    let jobs: RunningJobs
    let dashboard: DashboardService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.stats) { _, _ in try await dashboard.stats() }
        router.add(Routes.recentSessions) { call, _ in
            try await dashboard.recentSessions(call.window(maximum: API.sessionPageLimit, usual: 10))
        }
        router.add(Routes.activity) { call, _ in try await history.activity(call.window(usual: 10)) }
        router.add(Routes.jobs) { call, _ in Page(of: jobs.running, in: try call.window()) }
    }
}
