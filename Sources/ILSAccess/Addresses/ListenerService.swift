import Foundation
import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Keeps the server listening where it should, with a certificate that fits, as the user's choices and the machine's
/// addresses change.
///
/// It owns the current certificate and the task that polls the interfaces. `turns` serializes every change of the
/// listeners and the certificate. `status` does not take it, so it can see a change in progress.
package actor ListenerService {
    /// What it controls of the running server.
    package struct Server: Sendable {
        let listen: @Sendable (_ hosts: [String]) async throws -> Void
        let useCertificate: @Sendable (_ chain: String, _ key: String) async throws -> Void
        /// Stores whether to listen on the local network. Nil if the server's options fix where it listens.
        let rememberLAN: (@Sendable (Bool) async throws -> Void)?

        package init(
            listen: @escaping @Sendable ([String]) async throws -> Void,
            useCertificate: @escaping @Sendable (String, String) async throws -> Void,
            rememberLAN: (@Sendable (Bool) async throws -> Void)?
        ) {
            (self.listen, self.useCertificate, self.rememberLAN) = (listen, useCertificate, rememberLAN)
        }
    }

    private let book: AddressBook
    private let tailscale: TailscaleService
    private let folder: DataFolder
    private let serverName: String
    private let preferences: StoredPreferences
    private let clock: any TimeSource
    private let turns = AsyncLock()
    private var server: Server?
    private var wantsTailscale = false
    private var watch: Task<Void, Never>?
    /// The machine's addresses, and when its name was last looked up for them.
    private var seen: (addresses: [String], at: Duration)?
    private var localName: (name: String, resolves: Bool)?
    private var issued: (hosts: [String], leaf: CertificateAuthority.Leaf)?
    private var tailscaleProblem: String?
    private var certificateProblem: String?

    init(
        book: AddressBook, tailscale: TailscaleService, folder: DataFolder, serverName: String,
        preferences: StoredPreferences, clock: any TimeSource
    ) {
        (self.book, self.tailscale, self.folder, self.serverName) = (book, tailscale, folder, serverName)
        (self.preferences, self.clock) = (preferences, clock)
    }

    /// Throws if the server needs its own certificate and cannot have it.
    package func start(_ server: Server, at listener: Listener) async throws {
        self.server = server
        wantsTailscale = try await preferences.isOn(.tailscale)
        try await turns.withLock { try await move(to: listener) }
        watch = Task { while (try? await clock.sleep(for: .seconds(5))) != nil { await follow() } }
    }

    package func close() async {
        watch.take()?.cancel()
        await turns.withLock { server = nil }
    }

    func setLAN(isOn: Bool) async throws {
        try await turns.withLock {
            guard let earlier = book.listener, earlier.isLoopback == isOn else { return }
            guard let remember = server?.rememberLAN else { throw APIError(.conflict, RemotePhrase.fixedListener) }
            var listener = earlier
            listener.host = isOn ? "0.0.0.0" : "127.0.0.1"
            do {
                try await move(to: listener)
                try await remember(isOn)
            } catch {
                try? await move(to: earlier)
                throw error as? APIError ?? APIError(.unavailable, "\(error)")
            }
        }
    }

    func setTailscale(isOn: Bool) async throws {
        try await preferences.set(.tailscale, isOn: isOn)
        wantsTailscale = isOn
        await follow()
    }

    func describe(in access: inout RemoteAccess) {
        let state = book.state
        guard let listener = state.listener else { return }
        (access.tailscale.isOn, access.tailscale.problem) = (wantsTailscale, tailscaleProblem)
        let host = Network.tailscaleAddress(reported: state.tailnet.addresses)
        access.tailscale.url = host.map(listener.privateURL)
        access.tailscale.isListening = host.map(listener.covers) == true || state.listensOnTailscale

        var lan = RemoteAccess.LAN()
        (lan.isOn, lan.canSwitch) = (!listener.isLoopback, server?.rememberLAN != nil)
        lan.isAvailable = Network.ownAddresses().contains { $0 != host }
        lan.isEncrypted = !listener.allowsPlainHTTP
        (lan.fingerprint, lan.pin) = (state.anchor?.fingerprint, state.anchor?.pin)
        lan.guideURL = book.all.lazy.compactMap(book.guideURL).first
        lan.problem = certificateProblem ?? uncoveredProblem
        access.lan = lan
    }

    private var uncoveredProblem: String? {
        guard let hosts = issued?.leaf.uncovered, !hosts.isEmpty else { return nil }
        return "Browsers will refuse \(hosts.joined(separator: ", ")), which ILS’s certificate was not made for. "
            + CertificateAuthority(in: folder).adviceToStartOver
    }

    private func follow() async {
        await turns.withLock {
            guard let listener = book.listener else { return }
            do { try await move(to: listener) } catch {
                certificateProblem = APIError.sentence(for: error)
                // The certificate in use stays, and the listeners must still follow the addresses.
                try? await bind(listener)
            }
        }
    }

    private func move(to listener: Listener) async throws {
        if !listener.isLoopback || wantsTailscale { await lookAround(from: listener) }
        if listener.hasOwnCertificate { try await renewCertificate(for: listener) } else { issued = nil }
        certificateProblem = nil
        try await bind(listener)
    }

    /// A name can begin to resolve some time after the network is up, so it is asked for again each minute.
    private func lookAround(from listener: Listener) async {
        let addresses = Network.ownAddresses()
        if addresses != seen?.addresses { await tailscale.survey() }
        let wantsName = listener.isWildcard && listener.hasOwnCertificate
        let isDue = localName?.resolves != true && seen.map { clock.uptime - $0.at > .seconds(60) } == true
        guard addresses != seen?.addresses || (wantsName && (isDue || issued == nil)) else { return }
        seen = (addresses, clock.uptime)
        guard wantsName, let name = await Network.localName() else {
            localName = nil
            return
        }
        let lookup = Task { await offload { Network.resolves(name, toOneOf: addresses) } }
        localName = (name, await value(of: lookup, within: .seconds(2)) == true)
    }

    private func renewCertificate(for listener: Listener) async throws {
        let hosts =
            listener.isWildcard
            ? [localName?.name].compactMap(\.self) + (seen?.addresses ?? []) : [listener.host.lowercased()]
        let now = clock.now
        guard issued?.hosts != hosts || issued?.leaf.freshness.contains(now) != true else { return }
        let (folder, name, isInUse) = (folder, serverName, issued != nil)
        let leaf = try await offload {
            let authority = CertificateAuthority(in: folder)
            // A new chain would lock every device out, so that takes a restart.
            guard authority.exists || !isInUse else {
                throw APIError(
                    .unavailable, "\(folder.certificates) is gone. Restore it, or restart ILS for a new one.")
            }
            return try authority.issue(for: hosts, machine: name, now: now)
        }
        try await server?.useCertificate(leaf.chain, leaf.key)
        issued = (hosts, leaf)
        Memory.releaseStartupPages()
    }

    private func bind(_ listener: Listener) async throws {
        guard let server else { return }
        let isWatching = !listener.isLoopback || wantsTailscale
        let tailscaleHost = isWatching ? Network.tailscaleAddress(reported: book.state.tailnet.addresses) : nil
        let hosts = [listener.host] + (listener.hasOwnCertificate && !listener.isWildcard ? ["127.0.0.1"] : [])
        let extra = tailscaleHost.flatMap { wantsTailscale && !listener.covers($0) ? $0 : nil }
        do {
            try await server.listen(hosts + [extra].compactMap(\.self))
            tailscaleProblem = nil
        } catch  where extra != nil {
            try await server.listen(hosts)
            tailscaleProblem = "\(error)"
        }
        let name = localName.flatMap {
            $0.resolves && issued?.leaf.uncovered.contains($0.name) == false ? $0.name : nil
        }
        book.note { state in
            (state.listener, state.anchor, state.localName) = (listener, issued?.leaf.anchor, name)
            (state.tailscaleHost, state.ownCertificate) = (tailscaleHost, issued.map { ($0.leaf.chain, $0.leaf.key) })
            state.listensOnTailscale = wantsTailscale && tailscaleHost != nil && tailscaleProblem == nil
        }
    }
}
