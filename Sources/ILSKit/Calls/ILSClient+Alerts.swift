import Foundation
import ILSShared

extension ILSClient {
    package func alertSettings() async throws -> AlertSettings {
        try await call(Routes.alertSettings)
    }

    package func chooseAlerts(_ choices: AlertChoices) async throws -> AlertSettings {
        try await call(Routes.chooseAlerts, body: choices, isSafeToRepeat: true)
    }

    package func saveWebhook(_ webhook: Webhook) async throws -> AlertSettings {
        try await call(Routes.saveWebhook, body: webhook, isSafeToRepeat: true)
    }

    package func removeWebhook() async throws -> AlertSettings {
        try await call(Routes.removeWebhook, isSafeToRepeat: true)
    }

    /// Sends an alert on every channel. The result is empty if there is none.
    package func testAlerts() async throws -> [AlertOutcome] {
        try await call(Routes.testAlerts).items
    }

    /// Says that a test alert has arrived.
    package func confirmAlert(on channel: AlertConfirmation.Channel) async throws -> AlertSettings {
        try await call(Routes.confirmAlert, body: AlertConfirmation(channel: channel), isSafeToRepeat: true)
    }

    /// Suppresses a session's alerts by reporting that the user is viewing it. Runs until the task is cancelled.
    package func look(at sessionId: String) async {
        let viewer = UUID().uuidString
        repeat {
            _ = try? await impatient.call(Routes.presence, body: Presence(viewerId: viewer, sessionId: sessionId))
        } while (try? await Task.sleep(for: Presence.interval)) != nil
        // A cancelled task can make no request.
        Task { _ = try? await impatient.call(Routes.presence, body: Presence(viewerId: viewer, sessionId: nil)) }
    }

    package func hookStatus() async throws -> HookStatus {
        try await call(Routes.hook)
    }

    /// Installs or repairs the hook that forwards the permission prompts of external sessions to ILS.
    package func installHook() async throws -> HookStatus {
        try await call(Routes.installHook, isSafeToRepeat: true)
    }

    package func removeHook() async throws -> HookStatus {
        try await call(Routes.removeHook, isSafeToRepeat: true)
    }
}
