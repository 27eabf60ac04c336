import Foundation
import HostSystem
import ILSAccess
import ILSCore
import ILSPresentation
import ILSShared

/// Where alerts go, and sending them there.
package struct AlertService: Sendable {
    private static let choicesKey = "alertChoices"
    private static let webhookKey = "webhook"
    private static let webhookDeviceKey = "webhookDevice"
    private static let webhookConfirmedKey = "webhookConfirmed"

    package let push: PushService
    package let apns: APNsService
    package let relay = AlertRelay()
    /// The name that this machine's own alerts carry, while it has links.
    package let ownName = Locked<String?>(nil)
    private let preferences: StoredPreferences
    private let sender: AlertSender
    private let addresses: AddressBook
    private let changes: ChangeSignal
    private let log: Log
    private let latestAddress = Locked<String?>(nil)

    init(
        push: PushService, apns: APNsService, preferences: StoredPreferences, sender: AlertSender,
        addresses: AddressBook,
        changes: ChangeSignal, log: Log
    ) {
        (self.push, self.apns, self.preferences, self.sender) = (push, apns, preferences, sender)
        (self.addresses, self.changes, self.log) = (addresses, changes, log)
    }

    package func settings() async throws -> AlertSettings {
        var settings = AlertSettings()
        settings.pushDevices = try await push.subscribers().map(\.deviceName)
        settings.webhook = try await webhook()?.masked
        if let choices: AlertChoices = try await preferences.value(of: Self.choicesKey) { settings.choices = choices }
        settings.isConfirmed = try await push.isConfirmed(on: nil)
        settings.apns = try await apns.status()
        if try await apns.channels().contains(where: \.isConfirmed) { settings.isConfirmed = true }
        if settings.webhook != nil, try await preferences.value(of: Self.webhookConfirmedKey) == true {
            settings.isConfirmed = true
        }
        return settings
    }

    /// A service that accepts an alert says nothing of the phone, so only the device or its user can confirm one.
    package func confirm(_ channel: AlertConfirmation.Channel, by device: Device) async throws -> AlertSettings {
        switch channel {
        case .push: try await push.confirm(device)
        case .apns: try await apns.confirm(device)
        case .webhook:
            guard try await webhook() != nil else { throw APIError(.conflict, "No ntfy topic or webhook is saved.") }
            try await preferences.set(Self.webhookConfirmedKey, to: true)
        }
        changes.post()
        return try await settings()
    }

    package func choose(_ change: AlertChoices) async throws -> AlertSettings {
        let old = try await settings().choices
        let new = AlertChoices(
            finishedTurns: change.finishedTurns ?? old.finishedTurns,
            terminalTurns: change.terminalTurns ?? old.terminalTurns)
        try await preferences.set(Self.choicesKey, to: new)
        return try await settings()
    }

    /// Nil removes the webhook. It is also removed when the device that set its address is revoked.
    package func setWebhook(_ wanted: Webhook?, for device: Device? = nil) async throws -> AlertSettings {
        if let wanted {
            let old = try await webhook()
            let new = try wanted.checked(replacing: old)
            if new.address != old?.address {
                try await preferences.remove(Self.webhookConfirmedKey)
                try await preferences.set(Self.webhookDeviceKey, to: device?.id ?? "")
            }
            try await preferences.set(Self.webhookKey, to: new)
        } else {
            try await preferences.remove(Self.webhookKey)
        }
        changes.post()
        return try await settings()
    }

    /// If a webhook was stored without its device, any device that was paired by then may be its owner.
    package func removeWebhook(unlessSetByOneOf deviceIDs: Set<String>) async throws {
        guard try await webhook() != nil else { return }
        guard let owners: String = try await preferences.value(of: Self.webhookDeviceKey) else {
            return try await preferences.set(Self.webhookDeviceKey, to: deviceIDs.joined(separator: " "))
        }
        guard !deviceIDs.isSuperset(of: owners.split(separator: " ").map(String.init)) else { return }
        _ = try await setWebhook(nil)
        try await preferences.remove(Self.webhookDeviceKey)
    }

    /// Tries each channel once, without retries, so that the outcome is what the user would have seen.
    package func test() async throws -> [AlertOutcome] {
        let tries = try await channels().map { channel in
            Task { AlertOutcome(channel: channel.name, problem: await sender.tryOnce(.test, on: channel)) }
        }
        var outcomes: [AlertOutcome] = []
        for attempt in tries { outcomes.append(await attempt.value) }
        return outcomes
    }

    /// Does not wait for the alert to be sent. Retries for an earlier address must stop, since a late one would replace
    /// this alert on the phone.
    package func announce(newAddress: String) {
        latestAddress.withLock { $0 = newAddress }
        Task {
            do {
                try await send(.newAddress(newAddress)) { latestAddress.withLock { $0 == newAddress } }
            } catch {
                log.error("alert.failed", error)
            }
        }
    }

    /// It does not wait for the alert to be sent.
    package func announce(newDevice: Device) async throws {
        guard try await !channels().isEmpty else { return }
        Task {
            do { try await send(.newDevice(named: newDevice.name)) { true } } catch {
                log.error("alert.failed", error)
            }
        }
    }

    /// Retries while the failure may be temporary and `holds` returns true.
    package func send(_ alert: Alert, while holds: @escaping @Sendable () -> Bool) async throws {
        let channels = try await channels()
        if alert.sessionID != nil {
            relay.post(
                alert, pushDevices: channels.filter { $0 is PushChannel }.map(\.name),
                hasWebhook: channels.contains { $0 is WebhookChannel }, at: apns.core.clock.now, holds: holds)
        }
        await deliver(ownName.withLock { $0 }.map(alert.naming) ?? alert, on: channels, while: holds)
    }

    /// Passes on a linked machine's alert. The iPhone app is left out, since it gets each machine's from that machine.
    package func send(
        _ relayed: RelayedAlert, from machineID: String, named name: String, while holds: @escaping @Sendable () -> Bool
    ) async throws {
        guard let alert = relayed.alert.relayed(from: machineID, named: name) else { return }
        if alert.kind == .finished, try await settings().choices.finishedTurns == false { return }
        let wanted = try await channels().filter {
            $0 is PushChannel ? !relayed.pushDevices.contains($0.name) : $0 is WebhookChannel && !relayed.hasWebhook
        }
        await deliver(alert, on: wanted, while: holds)
    }

    private func deliver(_ alert: Alert, on channels: [any AlertChannel], while holds: @escaping @Sendable () -> Bool)
        async
    {
        await withDiscardingTaskGroup { group in
            for channel in channels {
                group.addTask {
                    await sender.deliver(alert, on: channel) {
                        let current = try? await self.channels()
                        return holds() && current?.contains { $0.address == channel.address } == true
                    }
                    if let id = alert.requestID { (channel as? APNsChannel)?.withdraw(id, after: holds) }
                }
            }
        }
    }

    /// Whether another server has linked this one.
    func isLinked() async throws -> Bool {
        try await !apns.core.database.query("SELECT 1 FROM devices WHERE is_link") { $0.int(0) }.isEmpty
    }

    private func webhook() async throws -> Webhook? { try await preferences.value(of: Self.webhookKey) }

    private func channels() async throws -> [any AlertChannel] {
        var channels: [any AlertChannel] = try await push.subscribers().map {
            PushChannel(subscriber: $0, service: push)
        }
        channels += try await apns.channels() as [any AlertChannel]
        if let webhook = try await webhook() {
            channels.append(
                WebhookChannel(
                    webhook: webhook, serverAddress: addresses.best ?? addresses.listener?.localURL,
                    ownMachineID: try await preferences.machineID()))
        }
        return channels
    }
}
