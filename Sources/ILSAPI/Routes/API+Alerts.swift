import HTTPServer
import ILSServices
import ILSShared

extension API {
    func addAlertRoutes(to router: inout Router<Handler>) {
        let (alerts, hook) = (services.away.alerts, services.away.hook)
        router.add(Routes.alertSettings) { _, _ in try await alerts.settings() }
        router.add(Routes.chooseAlerts) { _, choices in try await alerts.choose(choices) }
        router.add(Routes.testAlerts) { call, _ in
            let window = try call.window()
            return Page(of: try await alerts.test(), in: window)
        }
        router.add(Routes.pushKey) { _, _ in try await alerts.push.publicKey() }
        router.add(Routes.subscribeToPush) { call, subscription in
            try await alerts.push.subscribe(call.device, with: subscription)
            return try await alerts.settings()
        }
        router.add(Routes.unsubscribeFromPush) { call, _ in
            try await alerts.push.unsubscribe(call.device)
            return try await alerts.settings()
        }
        router.add(Routes.saveWebhook) { call, webhook in try await alerts.setWebhook(webhook, for: call.device) }
        router.add(Routes.removeWebhook) { _, _ in try await alerts.setWebhook(nil) }
        router.add(Routes.presence) { _, presence in
            try services.away.viewers.note(presence)
            return Acknowledgement()
        }

        router.add(Routes.hook) { _, _ in await hook.status() }
        router.add(Routes.installHook) { _, _ in try await hook.install() }
        router.add(Routes.removeHook) { _, _ in try await hook.remove() }
    }
}
