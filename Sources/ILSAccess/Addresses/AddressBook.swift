import HostSystem
import ILSShared

/// Where the server can be reached at this moment.
package final class AddressBook: Sendable {
    /// What the other parts of this module have found out.
    package struct State: Sendable {
        package var listener: Listener?
        /// The `.local` name, while it leads to this machine and the certificate covers it.
        package var localName: String?
        /// Set while ILS's own certificate is in use.
        package var anchor: CertificateAuthority.Anchor?
        /// The address of Tailscale's interface, if it is up.
        var tailscaleHost: String?
        /// Whether the user has turned on Listen on Tailscale, and it works.
        var listensOnTailscale = false
        /// What Tailscale says about this machine.
        var tailnet: (name: String?, addresses: [String]) = (nil, [])
        /// Where `tailscale serve` leads to this server.
        package var servedURL: String?
        /// The chain and the key of ILS's own certificate.
        var ownCertificate: (certificate: String, key: String)?
        var tunnel: ReachableAddress?
        package var publicURL: String?
        var allowedHosts: [String] = []
    }

    private let locked = Locked(State())

    package init() {}

    package var state: State { locked.withLock { $0 } }
    package var listener: Listener? { state.listener }

    func note(_ change: (inout State) -> Void) { locked.withLock(change) }

    /// The addresses that another device can use, starting with the one most likely to work from anywhere. A laptop
    /// changes networks, so the interfaces are read each time.
    package var all: [ReachableAddress] {
        let state = state
        var found = [
            state.publicURL.map { ReachableAddress(url: $0, kind: .configured) }, state.tunnel,
            state.servedURL.map { ReachableAddress(url: $0, kind: .tailscale) },
        ]
        if let listener = state.listener {
            let host = Network.tailscaleAddress(reported: state.tailnet.addresses)
            let tailscale = host.flatMap { listener.covers($0) || state.listensOnTailscale ? $0 : nil }
                .map { ReachableAddress(url: listener.privateURL(of: $0), kind: .tailscale) }
            let hosts = listener.isLoopback ? [] : listener.isWildcard ? Network.ownAddresses() : [listener.host]
            let lan = ([state.localName].compactMap(\.self) + hosts.filter { $0 != host }).map {
                ReachableAddress(url: listener.url(of: $0), kind: .lan, pin: state.anchor?.pin)
            }
            // Plain HTTP cannot carry alerts, so it comes first only if the user chose it.
            found += state.listensOnTailscale ? [tailscale] + lan : lan + [tailscale]
        }
        var seen: Set<String> = []
        return found.compactMap { $0 }.filter { seen.insert($0.url).inserted }
    }

    /// The certificate that the server uses now.
    package var certificate: (certificate: String, key: String)? {
        listener?.givenCertificate.map { ($0.chain, $0.key) } ?? state.ownCertificate
    }

    /// Whether the server still listens at an address of this machine at which it has had a request.
    package func listens(at address: String) -> Bool {
        let state = state
        return Network.isLoopback(address) || state.listener?.isLoopback == false
            || (state.listensOnTailscale && address == state.tailscaleHost)
    }

    package var best: String? { all.first?.url }

    /// The plain address of the guide that installs the root certificate, for an address that needs it.
    package func guideURL(for address: ReachableAddress) -> String? {
        address.pin == nil ? nil : "http" + address.url.trimmingPrefix("https") + "/certificate"
    }

    /// Whether a request may come in plain HTTP from this peer to this address of the machine.
    package func allowsPlainHTTP(from peer: String, to local: String) -> Bool {
        let state = state
        guard let listener = state.listener, listener.givenCertificate == nil else { return false }
        return listener.allowsPlainHTTP || Network.isLoopback(peer) || local == state.tailscaleHost
    }

    /// Whether a host name, without a port, is one of this server's. IP addresses always are: the danger is a stranger's
    /// name that has been pointed at this machine.
    package func isOwn(host: String) -> Bool {
        if Network.isAddress(host) || Network.isLoopback(host) { return true }
        let state = state
        let urls = [state.publicURL, state.tunnel?.url, state.servedURL].map { $0.flatMap(Origin.init)?.host }
        let names = [
            state.listener?.host, state.localName, Network.fullHostName, Network.hostName, Network.hostName + ".local",
            state.tailnet.name, state.tailnet.name.map { String($0.prefix { $0 != "." }) },
        ]
        return (urls + names + state.allowedHosts).contains { $0?.lowercased() == host }
            || state.listener?.givenCertificate?.leaf.isValid(forHost: host) == true
    }
}
