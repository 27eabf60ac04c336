import Foundation
import HostSystem
import ILSPresentation
import ILSShared

/// Where alerts go, and sending them there.
package struct AlertService: Sendable {
    private static let choicesKey = "alertChoices"
    private static let webhookKey = "webhook"
    private static let webhookDeviceKey = "webhookDevice"

    package let push: PushService
    private let preferences: StoredPreferences
    private let courier: Courier
    private let context: ChatContext
    private let latestAddress = Locked<String?>(nil)

    init(context: ChatContext, database: StateDatabase) {
        self.context = context
        preferences = StoredPreferences(database: database)
        courier = Courier(curl: Curl(settings: context.settings, folder: context.folder), log: context.log)
        push = PushService(
            database: database, environment: context.settings.environment, changes: context.catalog.changes)
    }

    package func settings() async throws -> AlertSettings {
        var settings = AlertSettings()
        settings.pushDevices = try await push.subscribers().map(\.deviceName)
        settings.webhook = try await webhook()?.masked
        if let choices: AlertChoices = try await preferences.value(of: Self.choicesKey) { settings.choices = choices }
        return settings
    }

    package func choose(_ change: AlertChoices) async throws -> AlertSettings {
        let old = try await settings().choices
        let new = AlertChoices(
            finishedTurns: change.finishedTurns ?? old.finishedTurns,
            terminalTurns: change.terminalTurns ?? old.terminalTurns)
        try await preferences.set(Self.choicesKey, to: new)
        return try await settings()
    }

    /// Nil removes it. It lasts until the device that gave its address is revoked.
    package func setWebhook(_ wanted: Webhook?, for device: Device? = nil) async throws -> AlertSettings {
        if let wanted {
            let old = try await webhook()
            let new = try wanted.checked(replacing: old)
            if new.address != old?.address { try await preferences.set(Self.webhookDeviceKey, to: device?.id ?? "") }
            try await preferences.set(Self.webhookKey, to: new)
        } else {
            try await preferences.remove(Self.webhookKey)
        }
        context.catalog.changes.post()
        return try await settings()
    }

    /// Of a webhook that was stored without its device, any device that was paired by then may be the owner.
    func removeWebhook(unlessSetByOneOf deviceIDs: Set<String>) async throws {
        guard try await webhook() != nil else { return }
        guard let owners: String = try await preferences.value(of: Self.webhookDeviceKey) else {
            return try await preferences.set(Self.webhookDeviceKey, to: deviceIDs.joined(separator: " "))
        }
        guard !deviceIDs.isSuperset(of: owners.split(separator: " ").map(String.init)) else { return }
        _ = try await setWebhook(nil)
        try await preferences.remove(Self.webhookDeviceKey)
    }

    /// One try on each channel, so that the outcome is what the user would have seen.
    package func test() async throws -> [AlertOutcome] {
        let tries = try await channels().map { channel in
            Task { AlertOutcome(channel: channel.name, problem: await courier.tryOnce(.test, on: channel)) }
        }
        var outcomes: [AlertOutcome] = []
        for attempt in tries { outcomes.append(await attempt.value) }
        return outcomes
    }

    /// It does not wait for the alert to be sent. A late try at an earlier address would replace this one on the phone.
    func announce(newAddress: String) {
        latestAddress.withLock { $0 = newAddress }
        Task {
            do {
                try await send(.newAddress(newAddress)) { latestAddress.withLock { $0 == newAddress } }
            } catch {
                context.log.error("alert.failed", error)
            }
        }
    }

    /// It does not wait for the alert to be sent.
    func announce(newDevice: Device) async throws {
        guard try await !channels().isEmpty else { return }
        Task {
            do { try await send(.newDevice(named: newDevice.name)) { true } } catch {
                context.log.error("alert.failed", error)
            }
        }
    }

    /// Keeps trying while the trouble may pass and the alert holds.
    func send(_ alert: Alert, while holds: @escaping @Sendable () -> Bool) async throws {
        let channels = try await channels()
        await withDiscardingTaskGroup { group in
            for channel in channels {
                group.addTask {
                    await courier.deliver(alert, on: channel) {
                        let current = try? await self.channels()
                        return holds() && current?.contains { $0.address == channel.address } == true
                    }
                }
            }
        }
    }

    private func webhook() async throws -> Webhook? { try await preferences.value(of: Self.webhookKey) }

    private func channels() async throws -> [any AlertChannel] {
        var channels: [any AlertChannel] = try await push.subscribers().map {
            PushChannel(subscriber: $0, service: push)
        }
        if let webhook = try await webhook() {
            channels.append(WebhookChannel(webhook: webhook, serverAddress: context.settings.addresses.best))
        }
        return channels
    }
}
