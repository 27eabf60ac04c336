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

    /// Those most likely to work from anywhere come first.
    package var addresses: [ReachableAddress] = []
    package var tailscale = Tailscale()
    package var tunnel = TunnelStatus()
    package var publicURL: String?

    package init() {}
}

/// A change to the remote access settings. Nil keeps the current value.
package struct RemoteAccessChange: Codable, Sendable {
    package var tailscale: Bool?
    /// An empty string removes the public URL.
    package var publicURL: String?

    package init(tailscale: Bool? = nil, publicURL: String? = nil) {
        (self.tailscale, self.publicURL) = (tailscale, publicURL)
    }
}
