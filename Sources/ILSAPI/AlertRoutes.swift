import HTTPServer
import ILSAlerts
import ILSChat
import ILSGate
import ILSSetup
import ILSShared

/// Adds the routes for alert settings, Web Push, the webhook, presence and the permission hook.
struct AlertRoutes: Sendable {
    let alerts: AlertService
    let viewers: Viewers
    let hook: HookService
    let chat: ChatService

    func add(to router: inout Router<Handler>) {
        router.add(Routes.alertSettings) { _, _ in try await alerts.settings() }
        router.add(Routes.chooseAlerts) { _, choices in try await alerts.choose(choices) }
        router.add(Routes.testAlerts) { call, _ in
            let window = try call.window()
            return Page(of: try await alerts.test(), in: window)
        }
        router.add(Routes.confirmAlert) { try await alerts.confirm($1.channel, by: $0.pairedDevice()) }
        router.add(Routes.pushKey) { _, _ in try await alerts.push.publicKey() }
        router.add(Routes.subscribeToPush) { call, subscription in
            try await alerts.push.subscribe(call.device, with: subscription)
            return try await alerts.settings()
        }
        router.add(Routes.unsubscribeFromPush) { call, _ in
            try await alerts.push.unsubscribe(call.device)
            return try await alerts.settings()
        }
        router.add(Routes.registerForAPNs) { call, registration in
            try await alerts.apns.register(call.pairedDevice(), with: registration)
            return try await alerts.settings()
        }
        router.add(Routes.unregisterFromAPNs) { call, _ in
            try await alerts.apns.unregister(call.pairedDevice().id)
            return try await alerts.settings()
        }
        router.add(Routes.saveAPNsKey) { _, key in
            try await alerts.apns.signer.setKey(key)
            return try await alerts.settings()
        }
        router.add(Routes.removeAPNsKey) { _, _ in
            try await alerts.apns.signer.setKey(nil)
            return try await alerts.settings()
        }
        router.add(Routes.saveWebhook) { call, webhook in try await alerts.setWebhook(webhook, for: call.device) }
        router.add(Routes.removeWebhook) { _, _ in try await alerts.setWebhook(nil) }
        router.add(Routes.presence) { _, presence in
            if let seen = try viewers.note(presence) { await chat.markRead(seen) }
            return Acknowledgement()
        }

        router.add(Routes.hook) { _, _ in await hook.status() }
        router.add(Routes.installHook) { _, _ in try await hook.install() }
        router.add(Routes.removeHook) { _, _ in try await hook.remove() }
    }
}
