import ILSShared

/// What both apps and the command line say about remote access.
public enum RemotePhrase {
    public static let noAddress = "Only this machine can reach ILS now. Choose one of the ways below."
    public static let invitation =
        "Scan it on the other device. The link pairs one device, for 10 minutes. A browser pairs anew at each address."
    public static let plainCode = "This code only opens the address. A new device must be paired."
    public static let quickTunnel = """
        A quick tunnel gets a new address whenever it restarts, which strands an installed web app. \
        ILS sends the new address as an alert. For every day, use Tailscale or a named tunnel.
        """
    public static let tunnelPrivacy =
        "From anywhere, but Cloudflare can read what passes through. Strangers reach only the pairing page."
    public static let namedTunnel = """
        For an address that stays, create a tunnel in Cloudflare’s dashboard and paste its token. It is kept on the \
        server and never shown again. This tunnel takes the place of one that is running.
        """
    public static let publicURL = "If your own reverse proxy leads to ILS, give its address here."
    public static let fixedListener =
        "ILS was started with `--lan` or a host, so it cannot be switched here. Start it without, or run `ils service install` without."
    public static let plainHTTP =
        "This is plain HTTP. Anyone who can read this network’s traffic can see your chats and run commands as you."
    public static let guideCode =
        "A browser scans this first, to install ILS’s certificate. The iPhone app needs no certificate."
    public static let fingerprint = "Certificate fingerprint (SHA-256)"
    public static let stopTunnel = "Stop the tunnel? Devices that come through it lose their connection."
    public static let forgetToken = "Forget the token and stop its tunnel? This cannot be undone."
    public static let invalidToken = "`cloudflared` says that this token is not valid. Copy it again from Cloudflare."

    public static func noRoute(to local: String) -> String {
        "The tunnel has no route to ILS. In Cloudflare’s dashboard, give it a public hostname with the service \(local)."
    }

    public static func noCloudflared(at path: String? = nil) -> String {
        path.map { "There is no program at \($0), where `cloudflared` is meant to be." }
            ?? "`cloudflared` is not installed. \(getCloudflared)"
    }

    package static let getCloudflared = "Get it from Cloudflare, or on a Mac with `brew install cloudflared`."
}

extension ReachableAddress {
    public var label: String {
        let labels: [Kind: String] = [
            .lan: "Same network only", .tailscale: "Tailscale", .configured: "Public address",
            .namedTunnel: "Named tunnel", .quickTunnel: "Quick tunnel",
        ]
        return labels[kind] ?? "Address"
    }

    public var worksFromOutside: Bool { [.tailscale, .configured, .namedTunnel, .quickTunnel].contains(kind) }
}

extension TunnelStatus {
    public var state: StateLabel {
        if running { return StateLabel(text: "Connected", tone: .active) }
        if isOn { return StateLabel(text: problem == nil ? "Connecting" : "Trying again", tone: .warning) }
        return StateLabel(text: "Off", tone: .neutral)
    }

    /// The label of the button that starts it.
    public var startLabel: String { hasToken ? "Start the named tunnel" : "Start a quick tunnel" }

    public var summary: String {
        guard running else { return isInstalled ? RemotePhrase.tunnelPrivacy : RemotePhrase.noCloudflared() }
        let age = uptime.flatMap { $0 < 60 ? nil : "Up for \(Wording.span(seconds: $0))." } ?? "Just connected."
        return url == nil && problem == nil
            ? "\(age) Cloudflare has not said at which address. Give it as the public address."
            : "\(age) \(RemotePhrase.tunnelPrivacy)"
    }

    /// The problem, unless the summary already states it.
    public var trouble: String? { problem == summary ? nil : problem }
}

extension RemoteAccess.Tailscale {
    /// Whether the switch has any effect. A server that listens on all interfaces is already reachable on Tailscale.
    package var canSwitch: Bool { isOn || (url != nil && !isListening) }

    package var summary: String {
        guard let url else { return "Tailscale is not running on this machine. ILS will listen there once it is." }
        return "Plain HTTP inside Tailscale’s encryption, at \(url). A browser gets no alerts there."
    }
}
