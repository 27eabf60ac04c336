import Foundation
import ILSCore
import ILSShared
import QRCode

/// Manages the ways in which another device can reach this server.
package struct RemoteService: Sendable {
    package let tunnel: Tunnel
    package let identity: ServerIdentity
    package let tailscale: TailscaleService
    private let listeners: ListenerService
    package let addresses: AddressBook
    /// The public address from `config.json`, which no client can change.
    private let configuredURL: String?
    private let clock: any TimeSource
    private let preferences: StoredPreferences

    private static let publicURLKey = "publicURL"

    init(
        tunnel: Tunnel, addresses: AddressBook, folder: DataFolder, settings: ServiceSettings,
        preferences: StoredPreferences, clock: any TimeSource
    ) async throws {
        (self.tunnel, self.addresses, configuredURL) = (tunnel, addresses, settings.publicURL)
        (self.preferences, self.clock) = (preferences, clock)
        identity = ServerIdentity(book: addresses, preferences: preferences)
        tailscale = TailscaleService(book: addresses, settings: settings, preferences: preferences, clock: clock)
        listeners = ListenerService(
            book: addresses, tailscale: tailscale, folder: folder, serverName: settings.name, preferences: preferences,
            clock: clock)
        let saved: String? = try await preferences.value(of: Self.publicURLKey)
        addresses.note { ($0.publicURL, $0.allowedHosts) = (settings.publicURL ?? saved, settings.allowedHosts) }
    }

    /// Call it once the server listens. It does not wait for the tunnel to connect.
    package func start(_ server: ListenerService.Server, at listener: Listener, withTunnel: Bool) async throws {
        try await listeners.start(server, at: listener)
        try await tailscale.resume()
        try await tunnel.resume(isAskedFor: withTunnel)
    }

    /// Call it before the HTTP server stops.
    package func stopListening() async { await listeners.close() }

    package func close() async {
        await stopListening()
        await tailscale.close()
        await tunnel.close()
    }

    package func status() async throws -> RemoteAccess {
        var access = RemoteAccess()
        (access.tunnel, access.tailscaleServe) = (await tunnel.status(), await tailscale.status())
        await listeners.describe(in: &access)
        access.addresses = try await identity.addresses()
        access.publicURL = addresses.state.publicURL
        return access
    }

    /// Every part is tried, so that one failure leaves no other way open, and the first failure is then thrown. The
    /// tunnel comes last, since the request may have come through it.
    package func update(_ change: RemoteAccessChange) async throws -> RemoteAccess {
        var failure: (any Error)?
        func apply<Value>(_ value: Value?, _ set: (Value) async throws -> Void) async {
            do { if let value { try await set(value) } } catch { failure = failure ?? error }
        }
        await apply(change.publicURL, setPublicURL)
        await apply(change.lan) { try await listeners.setLAN(isOn: $0) }
        await apply(change.tailscale) { try await listeners.setTailscale(isOn: $0) }
        await apply(change.tailscaleServe) { try await tailscale.set(isOn: $0) }
        await apply(change.tunnel) { _ = try await $0 ? tunnel.start(token: nil) : tunnel.stop() }
        if let failure { throw failure }
        return try await status()
    }

    /// Accepts only the server's own addresses, so that no pairing code is sent to someone else's page.
    package func invitation(to url: String, pairing: PairingService?, for device: Device? = nil) async throws
        -> Invitation
    {
        guard let address = addresses.all.first(where: { $0.url == url }) else {
            throw APIError(.validation, "The url is not one of this server’s addresses any more.")
        }
        let link =
            if let pairing { address.pairingLink(code: await pairing.newCode(for: device)) } else {
                addresses.guideURL(for: address) ?? url
            }
        return Invitation(
            link: link, qrCode: QRCode(link)?.rows ?? [],
            expiresAt: pairing.map { _ in clock.now + PairingCodes.lifetime }
        )
    }

    private func setPublicURL(_ typed: String) async throws {
        guard configuredURL == nil else {
            throw APIError(.conflict, "The public address is set as `publicURL` in config.json. Change it there.")
        }
        let url = Origin(typed)?.url
        guard url != nil || typed.allSatisfy(\.isWhitespace) else {
            throw APIError(.validation, "The publicURL must be like https://ils.example.com, with no path.")
        }
        if let url {
            try await preferences.set(Self.publicURLKey, to: url)
        } else {
            try await preferences.remove(Self.publicURLKey)
        }
        addresses.note { $0.publicURL = url }
    }
}
