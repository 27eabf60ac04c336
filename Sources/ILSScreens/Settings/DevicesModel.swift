import ILSKit
import ILSPresentation
import ILSShared
import Observation

/// The devices that are paired with the active server.
@MainActor @Observable
public final class DevicesModel {
    public var devices: [Device] { loaded.filter { !revoking.contains($0.id) } }
    public private(set) var state = LoadState.loading

    private var loaded: [Device] = []
    private var revoking: Set<String> = []
    private let workspace: Workspace

    public init(in workspace: Workspace) { self.workspace = workspace }

    /// Loads, and again whenever the server comes back, until its task is cancelled.
    public func run() async { await workspace.lifecycle.whileActive { [self] in await refresh() } }

    public func refresh() async {
        do {
            loaded = try await workspace.connection.perform { try await $0.devices(limit: 500).items }
            state = .loaded
        } catch {
            state.fail(with: error)
        }
    }

    public func askToRevoke(_ device: Device) {
        workspace.confirmation.ask(Phrase.revoke(device, among: loaded), button: "Revoke") { [self] in
            await revoke(device)
        }
    }

    private func revoke(_ device: Device) async {
        revoking.insert(device.id)
        defer { revoking.remove(device.id) }
        guard await workspace.attempt({ try await $0.revokeDevice(device.id) }) != nil else { return }
        loaded.removeAll { $0.id == device.id }
        await refresh()
    }
}
