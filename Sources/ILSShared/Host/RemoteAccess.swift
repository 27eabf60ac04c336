/// The state of the `cloudflared` that the server runs.
public struct TunnelStatus: Codable, Equatable, Sendable {
    /// Whether it carries traffic now.
    package var running = false
    /// Whether the tunnel is switched on. While this is true and `running` is false, it is connecting.
    public var isOn = false
    package var url: String?
    /// Seconds since it connected.
    package var uptime: Double?
    /// Whether the server keeps a token. With one it runs that named tunnel, and without one a quick tunnel.
    public var hasToken = false
    /// Whether `cloudflared` is installed on the server.
    public var isInstalled = false
    /// Why it last failed, until it is connected again.
    package var problem: String?

    package init() {}
}

package struct TunnelRequest: Codable, Sendable {
    package var token: String?

    package init(token: String?) { self.token = token }
}

/// The ways to reach the server from another device.
package struct RemoteAccess: Codable, Equatable, Sendable {
    package struct Tailscale: Codable, Equatable, Sendable {
        /// Absent while this machine has no Tailscale address.
        package var url: String?
        /// Whether the server answers there.
        package var isListening = false
        /// Whether the user has asked it to listen there, beside the address that it was started with.
        package var isOn = false
        package var problem: String?

        package init() {}
    }

    /// HTTPS at this machine's Tailscale name, through `tailscale serve`.
    package struct TailscaleServe: Codable, Equatable, Sendable {
        package var isInstalled = false
        package var isOn = false
        /// Absent unless Tailscale is serving it now.
        package var url: String?
        /// Why it does not work, or would not.
        package var problem: String?

        package init() {}
    }

    /// Listening on the local network.
    package struct LAN: Codable, Equatable, Sendable {
        package var isOn = false
        /// False if the server's options fix where it listens.
        package var canSwitch = false
        /// Whether the machine has an address on a network.
        package var isAvailable = false
        package var isEncrypted = true
        /// These three are present while ILS's own certificate is in use: the root's SHA-256, the key that the iPhone
        /// app pins, and the guide that installs the root.
        package var fingerprint: String?
        package var pin: String?
        package var guideURL: String?
        package var problem: String?

        package init() {}
    }

    /// Those most likely to work from anywhere come first.
    package var addresses: [ReachableAddress] = []
    package var tailscale = Tailscale()
    package var tailscaleServe: TailscaleServe?
    package var lan: LAN?
    package var tunnel = TunnelStatus()
    package var publicURL: String?

    package init() {}
}

/// A change to the remote access settings. Nil keeps the current value.
package struct RemoteAccessChange: Codable, Sendable {
    package var tailscale: Bool?
    package var tailscaleServe: Bool?
    package var lan: Bool?
    package var tunnel: Bool?
    /// An empty string removes the public URL.
    package var publicURL: String?

    package init(
        tailscale: Bool? = nil, tailscaleServe: Bool? = nil, lan: Bool? = nil, tunnel: Bool? = nil,
        publicURL: String? = nil
    ) {
        (self.tailscaleServe, self.lan, self.tunnel) = (tailscaleServe, lan, tunnel)
        (self.tailscale, self.publicURL) = (tailscale, publicURL)
    }
}
