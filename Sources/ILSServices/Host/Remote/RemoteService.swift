import Foundation
import ILSShared
import QRCode

/// The ways to this server from another device.
package struct RemoteService: Sendable {
    package let tunnel: Tunnel
    package let identity: ServerIdentity
    private let tailscale: TailscaleListener
    private let settings: ServiceSettings
    private let preferences: StoredPreferences

    private static let publicURLKey = "publicURL"

    init(
        context: ChatContext, preferences: StoredPreferences, announce: @escaping @Sendable (String) async -> Void
    ) async throws {
        (settings, self.preferences) = (context.settings, preferences)
        tunnel = Tunnel(context: context, preferences: preferences, announce: announce)
        identity = ServerIdentity(book: settings.addresses, preferences: preferences)
        tailscale = TailscaleListener(book: settings.addresses, preferences: preferences)
        let saved: String? = try await preferences.value(of: Self.publicURLKey)
        settings.addresses.note(publicURL: settings.publicURL ?? saved)
    }

    /// Call it once the server listens. It does not wait for the tunnel to connect.
    package func start(at listener: Listener, withTunnel: Bool, open: @escaping TailscaleListener.Opener) async throws {
        settings.addresses.note(listener: listener)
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
        access.publicURL = settings.addresses.publicURL
        return access
    }

    package func update(_ change: RemoteAccessChange) async throws -> RemoteAccess {
        if let typed = change.publicURL { try await setPublicURL(typed) }
        if let isOn = change.tailscale { try await tailscale.set(isOn: isOn) }
        return try await status()
    }

    /// Only to the server's own addresses, so that no pairing code is sent to another's page.
    package func invitation(to url: String, pairing: PairingService?, for device: Device? = nil) async throws
        -> Invitation
    {
        guard settings.addresses.all.contains(where: { $0.url == url }) else {
            throw APIError(.validation, "The url is not one of this server’s addresses any more.")
        }
        let link = if let pairing { "\(url)/pair#\(await pairing.newCode(for: device))" } else { url }
        return Invitation(
            link: link, qrCode: QRCode(link)?.rows ?? [], expiresAt: pairing.map { _ in Date() + PairingCodes.lifetime }
        )
    }

    private func setPublicURL(_ typed: String) async throws {
        guard settings.publicURL == nil else {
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
        settings.addresses.note(publicURL: url)
    }
}
