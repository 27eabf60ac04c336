import Foundation
import ILSCore
import ILSShared
import QRCode

/// Manages the ways in which another device can reach this server.
package struct RemoteService: Sendable {
    package let tunnel: Tunnel
    package let identity: ServerIdentity
    private let tailscale: TailscaleListener
    package let addresses: AddressBook
    /// The public address from `config.json`, which no client can change.
    private let configuredURL: String?
    private let clock: any TimeSource
    private let preferences: StoredPreferences

    private static let publicURLKey = "publicURL"

    init(
        tunnel: Tunnel, addresses: AddressBook, configuredURL: String?, preferences: StoredPreferences,
        clock: any TimeSource
    ) async throws {
        (self.tunnel, self.addresses, self.configuredURL) = (tunnel, addresses, configuredURL)
        (self.preferences, self.clock) = (preferences, clock)
        identity = ServerIdentity(book: addresses, preferences: preferences)
        tailscale = TailscaleListener(book: addresses, preferences: preferences, clock: clock)
        let saved: String? = try await preferences.value(of: Self.publicURLKey)
        addresses.note(publicURL: configuredURL ?? saved)
    }

    /// Call it once the server listens. It does not wait for the tunnel to connect.
    package func start(at listener: Listener, withTunnel: Bool, open: @escaping TailscaleListener.Opener) async throws {
        addresses.note(listener: listener)
        try await tailscale.resume(with: open)
        try await tunnel.resume(isAskedFor: withTunnel)
    }

    package func close() async {
        await tailscale.close()
        await tunnel.close()
    }

    package func status() async throws -> RemoteAccess {
        var access = RemoteAccess()
        (access.tunnel, access.tailscale) = (await tunnel.status(), await tailscale.status)
        access.addresses = try await identity.addresses()
        access.publicURL = addresses.publicURL
        return access
    }

    package func update(_ change: RemoteAccessChange) async throws -> RemoteAccess {
        if let typed = change.publicURL { try await setPublicURL(typed) }
        if let isOn = change.tailscale { try await tailscale.set(isOn: isOn) }
        return try await status()
    }

    /// Accepts only the server's own addresses, so that no pairing code is sent to someone else's page.
    package func invitation(to url: String, pairing: PairingService?, for device: Device? = nil) async throws
        -> Invitation
    {
        guard addresses.all.contains(where: { $0.url == url }) else {
            throw APIError(.validation, "The url is not one of this server’s addresses any more.")
        }
        let link = if let pairing { "\(url)/pair#\(await pairing.newCode(for: device))" } else { url }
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
        addresses.note(publicURL: url)
    }
}
