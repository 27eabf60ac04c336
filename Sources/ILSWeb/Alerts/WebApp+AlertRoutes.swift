import HTTPServer
import ILSGate
import ILSShared

/// The addresses of the Alerts page, of its forms and of the service worker.
extension WebApp {
    func addAlertRoutes(to router: inout Router<Handler>) {
        let (alerts, hook) = (services.alerts.service, services.setup.hook)
        // A worker's scope is the folder that it is served from, and its address must outlast a new version.
        router.add("GET", "/worker.js", Handler { _ in try Assets.response(for: "worker.js", version: "") })
        router.page(
            "/alerts",
            AlertsPage(overviews: overviews, alerts: services.alerts.service, hookService: services.setup.hook).show)
        router.action("/alerts/test") { _ in .show(AlertsPage.test(outcomes: try await alerts.test())) }
        router.action("/alerts/webhook") { call in
            let webhook = Webhook(
                address: call.posted("address"), format: Webhook.Format(rawValue: call.posted("format")),
                includesDetails: !call.posted("details").isEmpty)
            _ = try await alerts.setWebhook(webhook, for: call.device)
            return .reload
        }
        router.action("/alerts/webhook/remove") { _ in
            _ = try await alerts.setWebhook(nil)
            return .reload
        }
        router.action("/alerts/finished-turns") { call in
            _ = try await alerts.choose(AlertChoices(finishedTurns: call.switchesOn))
            return .refresh
        }
        router.action("/alerts/terminal-turns") { call in
            _ = try await alerts.choose(AlertChoices(terminalTurns: call.switchesOn))
            return .refresh
        }
        router.action("/alerts/hook") { call in
            _ = try await call.switchesOn ? hook.install() : hook.remove()
            return .reload
        }
        router.action("/alerts/hook/repair") { _ in
            _ = try await hook.install()
            return .reload
        }
    }
}
