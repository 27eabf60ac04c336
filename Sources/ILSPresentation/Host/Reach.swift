import ILSShared

/// An answer to "How will your phone reach this machine?", as the command line and both apps offer it. The best is
/// first.
public enum Reach: String, CaseIterable, Identifiable, Sendable {
    case tailscale, network, tunnel, local

    /// One of them, as it stands on a server.
    public struct Offer: Equatable, Identifiable, Sendable {
        public let id: Reach
        public let isOn: Bool
        /// Whether switching it can work.
        public let canSwitch: Bool
        public let summary: String
        public var problem: String?

        public var state: StateLabel { StateLabel(text: isOn ? "On" : "Off", tone: isOn ? .active : .neutral) }

        /// The label of a button that switches it.
        public var action: String { id == .local ? "Close every other way" : isOn ? "Turn off" : "Turn on" }
    }

    public static let question = "How will your phone reach this machine?"

    public var id: Self { self }

    public var title: String {
        switch self {
        case .tailscale: "Tailscale"
        case .network: "This network"
        case .tunnel: "Cloudflare tunnel"
        case .local: "This computer only"
        }
    }

    /// What to ask before a switch cuts devices off. Nil if it cuts none off.
    public func confirmation(turningOn: Bool) -> String? {
        let effect = "If this device is one of them, the way back is to run “ils setup” on the computer."
        if self == .local { return "Cut off all other devices? \(effect)" }
        return turningOn ? nil : "Cut off the devices that come this way? \(effect)"
    }

    package func change(isOn: Bool) -> RemoteAccessChange {
        switch self {
        case .tailscale: RemoteAccessChange(tailscaleServe: isOn)
        case .network: RemoteAccessChange(lan: isOn)
        case .tunnel: RemoteAccessChange(tunnel: isOn)
        case .local: RemoteAccessChange(tailscale: false, tailscaleServe: false, lan: false, tunnel: false)
        }
    }

    package func offer(in access: RemoteAccess) -> Offer {
        let (serve, lan) = (access.tailscaleServe ?? .init(), access.lan ?? .init())
        switch self {
        case .tailscale:
            let promise =
                serve.isInstalled ? "From anywhere, and only for your own devices." : TailscalePhrase.notInstalled
            return Offer(
                id: self, isOn: serve.isOn, canSwitch: serve.isOn || serve.isInstalled,
                summary: serve.url.map { "ILS answers at \($0). Your phone needs Tailscale running too." } ?? promise,
                problem: serve.problem)
        case .network:
            return Offer(
                id: self, isOn: lan.isOn, canSwitch: lan.canSwitch && (lan.isOn || lan.isAvailable),
                summary: Self.summary(of: lan),
                problem: lan.problem ?? (lan.isOn && !lan.isEncrypted ? RemotePhrase.plainHTTP : nil))
        case .tunnel:
            let tunnel = access.tunnel
            return Offer(
                id: self, isOn: tunnel.isOn, canSwitch: tunnel.isOn || tunnel.isInstalled, summary: tunnel.summary,
                problem: tunnel.trouble)
        case .local:
            let isOn = !(serve.isOn || lan.isOn || access.tunnel.isOn || access.tailscale.isOn)
            return Offer(
                id: self, isOn: isOn, canSwitch: !isOn && (lan.canSwitch || !lan.isOn),
                summary: "A browser here, or a phone through SSH or your own proxy.")
        }
    }

    private static func summary(of lan: RemoteAccess.LAN) -> String {
        guard lan.isAvailable else { return "This machine is not on a network now." }
        let promise = "On the same Wi-Fi" + (lan.isEncrypted ? ", over HTTPS." : ".")
        guard lan.canSwitch else { return "\(promise) \(RemotePhrase.fixedListener)" }
        return promise + (lan.isEncrypted ? " A browser installs ILS’s certificate once." : "")
    }
}
