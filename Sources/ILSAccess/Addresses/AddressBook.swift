import HostSystem
import ILSShared

/// Where the server can be reached at this moment.
package final class AddressBook: Sendable {
    private struct State {
        var listener: Listener?
        /// The Tailscale address, if it has its own listener.
        var tailscaleHost: String?
        var tunnel: ReachableAddress?
        var publicURL: String?
    }

    private let state = Locked(State())

    package init() {}

    /// The addresses that another device can use, starting with the one most likely to work from anywhere. A laptop
    /// changes networks, so the interfaces are read each time.
    package var all: [ReachableAddress] {
        let state = state.withLock { $0 }
        var found = [state.publicURL.map { ReachableAddress(url: $0, kind: .configured) }, state.tunnel]
        if let listener = state.listener {
            let tailscale = Network.tailscaleAddress()
            if let tailscale, listener.covers(tailscale) || state.tailscaleHost == tailscale {
                found.append(ReachableAddress(url: listener.url(of: tailscale), kind: .tailscale))
            }
            let hosts = listener.isLoopback ? [] : listener.isWildcard ? Network.lanAddresses() : [listener.host]
            found += hosts.map { ReachableAddress(url: listener.url(of: $0), kind: .lan) }
        }
        var seen: Set<String> = []
        return found.compactMap { $0 }.filter { seen.insert($0.url).inserted }
    }

    package var best: String? { all.first?.url }

    package var listener: Listener? { state.withLock { $0.listener } }
    package var publicURL: String? { state.withLock { $0.publicURL } }

    package func note(listener: Listener) { state.withLock { $0.listener = listener } }
    package func note(tailscaleHost: String?) { state.withLock { $0.tailscaleHost = tailscaleHost } }
    package func note(tunnel: ReachableAddress?) { state.withLock { $0.tunnel = tunnel } }
    package func note(publicURL: String?) { state.withLock { $0.publicURL = publicURL } }
}
