import HostSystem
import ILSAccess
import ILSAlerts
import ILSPreview
import ILSShared
import ILSTerminal

/// Revokes a device, and ends what it made in every feature.
package struct DeviceRevocation: Sendable {
    let devices: DeviceService
    let terminals: TerminalServices
    let previews: PreviewService
    let alerts: AlertService
    let log: Log

    /// Returns once its streams, terminals, previews, pairing codes and alerts have ended too.
    package func revoke(_ id: String, askedBy asker: Device?) async throws {
        try await devices.revoke(id, askedBy: asker)
        try await endWhatRevokedDevicesMade()
    }

    /// It checks against the devices that remain, so it also covers those that were revoked while no server ran.
    func endWhatRevokedDevicesMade() async throws {
        let paired = Set(try await devices.all().map(\.id))
        await previews.closeThose(notOf: paired)
        try await alerts.removeWebhook(unlessSetByOneOf: paired)
        // A tmux that has been uninstalled must not keep the server from starting.
        do { try await terminals.closeThoseOfRevokedDevices() } catch { log.error("terminal.revoke", error) }
    }
}
