import ILSCore

/// Builds the parts of this module: who may use the server, and the addresses at which it is reached.
package struct AccessServices: Sendable {
    package let devices: DeviceService
    package let pairing: PairingService
    package let remote: RemoteService
    /// Tells this installation from others on the same host.
    package let installationID: String

    /// `announce` is called with each new address of a quick tunnel.
    package init(core: CoreServices, addresses: AddressBook, announce: @escaping @Sendable (String) async -> Void)
        async throws
    {
        installationID = try await core.database.query("SELECT id FROM installation") { $0.string(0) }.joined()
        devices = DeviceService(database: core.database, clock: core.clock)
        pairing = PairingService(devices: devices, clock: core.clock)
        let tunnel = Tunnel(
            settings: core.settings, addresses: addresses, savedToken: TunnelToken(in: core.folder),
            preferences: core.preferences, children: core.children, clock: core.clock, log: core.log, announce: announce
        )
        remote = try await RemoteService(
            tunnel: tunnel, addresses: addresses, folder: core.folder, settings: core.settings,
            preferences: core.preferences,
            clock: core.clock)
    }
}
