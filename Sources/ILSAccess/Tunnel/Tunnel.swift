import HostSystem
import ILSCore
import ILSPresentation
import ILSShared

/// Keeps one `cloudflared` running while a tunnel is wanted.
///
/// It owns the supervisor task, the state of the current process and the token in use. `turns` serializes launching and
/// halting, so two processes never overlap. The supervisor and `status()` do not take it: they interleave with other
/// calls at every `await`, as does the wait for a tunnel to connect.
package actor Tunnel {
    /// What is known about the current process.
    private struct Run {
        var url: String?
        var connections: Set<Int> = []
        var connectedAt: Duration?
        var isAnnounced = false
        var lacksRoute = false
        var complaint: String?
    }

    private let settings: ServiceSettings
    private let addresses: AddressBook
    private let children: ChildProcesses
    private let clock: any TimeSource
    private let log: Log
    private let preferences: StoredPreferences
    private let savedToken: TunnelToken
    private let announce: @Sendable (_ newAddress: String) async -> Void
    private let turns = AsyncLock()
    private var supervisor: Task<Void, Never>?
    /// The token in use. It is saved only once it has worked, so that a wrong token never replaces a good one.
    private var token: String?
    private var run = Run()
    private var problem: String?
    /// Whether a client started the tunnel, which is remembered. `--tunnel` applies to one run of the server only.
    private var isChosen = false
    private var isClosed = false

    init(
        settings: ServiceSettings, addresses: AddressBook, savedToken: TunnelToken, preferences: StoredPreferences,
        children: ChildProcesses, clock: any TimeSource, log: Log, announce: @escaping @Sendable (String) async -> Void
    ) {
        (self.settings, self.addresses, self.savedToken, self.preferences) = (
            settings, addresses, savedToken, preferences
        )
        (self.children, self.clock, self.log, self.announce) = (children, clock, log, announce)
    }

    package func status() async -> TunnelStatus {
        var status = TunnelStatus()
        status.isInstalled = await Cloudflared.program(settings) != nil
        status.hasToken = await savedToken.read() != nil || (isOn && token != nil)
        (status.isOn, status.running) = (isOn, !run.connections.isEmpty)
        status.problem = run.lacksRoute ? RemotePhrase.noRoute(to: listener.localURL) : problem
        guard status.running else { return status }
        status.url = run.url
        status.uptime = run.connectedAt.map { ((clock.uptime - $0) / .seconds(1)).rounded() }
        return status
    }

    /// Starts the tunnel. Once it has connected, it also starts with the server from then on. A tunnel that is already
    /// running with this token keeps its address.
    package func start(token pasted: String?) async throws -> TunnelStatus {
        let given = try pasted.flatMap { $0.isEmpty ? nil : $0 }.map(TunnelToken.checked)
        let earlier = (wasConnected: !run.connections.isEmpty, isChosen: isChosen)
        try await launch(token: given)
        isChosen = true
        if run.connectedAt != nil { await remember() }
        let status = await outcome()
        guard given != nil, given == token, earlier.wasConnected, !status.running else { return status }
        // Restore the earlier tunnel, since the user may have no other way to reach the server.
        try await launch(token: nil)
        isChosen = earlier.isChosen
        throw APIError(
            .upstream, "The earlier tunnel is starting again. \(status.problem ?? "The new one did not connect.")")
    }

    package func stop() async throws -> TunnelStatus {
        await turns.withLock { await halt() }
        try await preferences.set(.tunnel, isOn: false)
        return await status()
    }

    package func forgetToken() async throws -> TunnelStatus {
        // Also turn off a tunnel that could not start, or the next server would open a quick tunnel in its place.
        if token != nil || !isOn { _ = try await stop() }
        await savedToken.forget()
        return await status()
    }

    /// The status of the tunnel that started with the server, once it has connected or failed. Nil if there is none.
    package func startingOutcome() async -> TunnelStatus? { isOn || problem != nil ? await outcome() : nil }

    /// Waits until the tunnel has its address or has failed, but not for ever.
    private func outcome() async -> TunnelStatus {
        await waitUntil(within: .seconds(20)) {
            !isOn || problem != nil || run.lacksRoute || (run.url != nil && !run.connections.isEmpty)
        }
        return await status()
    }

    /// Starts it if `--tunnel` or an earlier choice asks for that.
    package func resume(isAskedFor: Bool) async throws {
        guard try await preferences.isOn(.tunnel) || isAskedFor else { return }
        do { try await launch(token: nil) } catch let error as APIError { problem = error.reason }
    }

    package func close() async {
        isClosed = true
        await turns.withLock { await halt() }
    }

    package var isOn: Bool { supervisor?.isCancelled == false }
    private var listener: Listener { addresses.listener ?? Listener(host: "", port: 0, encryption: .ownCertificate) }

    private func launch(token given: String?) async throws {
        try await turns.withLock {
            let wanted = if let given { given } else { await savedToken.read() }
            if isOn, wanted == token, !run.connections.isEmpty || problem == nil { return }
            guard let command = await Cloudflared.command(to: listener, token: wanted, settings: settings)
            else { throw APIError(.unavailable, RemotePhrase.noCloudflared(at: settings.cloudflared)) }
            guard !isClosed else { throw APIError.shuttingDown }
            await halt()
            token = wanted
            supervisor = Task { await supervise(command) }
        }
    }

    private func halt() async {
        let stopping = supervisor.take()
        stopping?.cancel()
        await stopping?.value
        token = nil
        problem = nil
        isChosen = false
    }

    /// Restarts the process with a backoff of 1, 2, 4 … 64 s, which is reset once a process has been
    /// connected for a minute.
    private func supervise(_ command: Command) async {
        var failures = 0
        while !Task.isCancelled {
            do { try await runOnce(command) } catch is CancellationError {} catch { problem = "\(error)" }
            if let since = run.connectedAt, clock.uptime - since > .seconds(60) { failures = 0 }
            run = Run()
            publish()
            try? await clock.sleep(for: .seconds(1 << min(failures, 6)))
            failures += 1
        }
    }

    private func runOnce(_ command: Command) async throws {
        var lines = LineSplitter(limit: 1 << 20)
        let exit = try await children.run(command) { bytes, child in
            for case .complete(let line) in lines.split(bytes) {
                let text = String(decoding: line, as: UTF8.self)
                let safe = token.map { text.replacing($0, with: SecretText.mask) } ?? text
                for news in Cloudflared.news(in: safe, port: listener.port, takesNetwork: !listener.hasOwnCertificate) {
                    await note(news, from: child)
                }
            }
        }
        guard !Task.isCancelled else { return }
        problem = "`cloudflared` stopped: \(run.complaint ?? "status \(exit.status)")"
        log.info("tunnel.exited", ["status": "\(exit.status)"])
    }

    private func note(_ news: Cloudflared.News, from child: ChildProcess) async {
        switch news {
        case .quickAddress(let url): run.url = url
        case .routes(let url): (run.url, run.lacksRoute) = (url, url == nil)
        case .connected(let index): await noteConnection(index)
        case .complaint(let words): run.complaint = words
        case .disconnected(let index):
            run.connections.remove(index)
            if run.connections.isEmpty {
                problem = "`cloudflared` has no connection: \(run.complaint ?? "it was lost")"
            }
        case .disowned:
            // This happens after a long sleep, for example. A new process gets a new quick tunnel.
            if token == nil, run.connectedAt != nil { await child.stop() }
        case .invalidToken:
            // Trying again cannot help.
            supervisor?.cancel()
            problem = RemotePhrase.invalidToken
        }
        publish()
    }

    private func noteConnection(_ index: Int) async {
        if run.connectedAt == nil { await remember() }
        run.connections.insert(index)
        run.connectedAt = run.connectedAt ?? clock.uptime
        run.complaint = nil
        problem = nil
    }

    private func remember() async {
        do {
            if let token { try await savedToken.save(token) }
            if isChosen { try await preferences.set(.tunnel, isOn: true) }
        } catch {
            log.error("tunnel.remember", error)
        }
    }

    private func publish() {
        let url = run.connections.isEmpty ? nil : run.url
        let kind: ReachableAddress.Kind = token == nil ? .quickTunnel : .namedTunnel
        addresses.note { $0.tunnel = url.map { ReachableAddress(url: $0, kind: kind) } }
        guard let url, kind == .quickTunnel, !run.isAnnounced else { return }
        run.isAnnounced = true
        Task { await announce(url) }
    }
}
