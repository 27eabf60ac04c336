import HTTPServer
import ILSGate
import ILSShared

/// The addresses of the Alerts page, of its forms and of the page that follows pairing.
extension WebApp {
    func addAlertRoutes(to router: inout Router<Handler>) {
        let (alerts, hook) = (services.alerts.service, services.setup.hook)
        let welcome = WelcomePage(alerts: alerts, pairing: services.access.pairing)
        router.page("/welcome", welcome.show)
        router.add("POST", "/welcome/code", Handler(run: welcome.newCode))
        router.page(
            "/alerts",
            AlertsPage(overviews: overviews, alerts: services.alerts.service, hookService: services.setup.hook).show)
        router.action("/alerts/test") { call in
            if call.posted("confirms").isEmpty { return .show(AlertsPage.test(outcomes: try await alerts.test())) }
            _ = try await alerts.confirm(.webhook, by: call.pairedDevice())
            return .show(AlertsPage.test(outcomes: nil, isConfirmed: true))
        }
        router.action("/alerts/webhook") { call in
            let webhook = Webhook(
                address: call.posted("address"), format: Webhook.Format(rawValue: call.posted("format")),
                includesDetails: !call.posted("details").isEmpty, opens: Webhook.Target(rawValue: call.posted("opens")))
            _ = try await alerts.setWebhook(webhook, for: call.device)
            return .reload
        }
        router.action("/alerts/webhook/remove") { _ in
            _ = try await alerts.setWebhook(nil)
            return .reload
        }
        router.action("/alerts/apns") { call in
            try await alerts.apns.signer.setKey(
                APNsKey(key: call.posted("key"), keyId: call.posted("keyId"), teamId: call.posted("teamId")))
            return .reload
        }
        router.action("/alerts/apns/remove") { _ in
            try await alerts.apns.signer.setKey(nil)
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
