import Foundation
import HTTPServer
import HostSystem
import ILSAPI
import ILSAccess
import ILSCore
import ILSGate
import ILSPresentation
import ILSServices
import ILSShared
import ILSWeb

/// Wires everything together, and runs it until asked to quit.
struct ServeCommand {
    let user: UserEnvironment
    let flags: ServerOptions
    /// Whether to ask the first start's question even if it has been answered.
    var alwaysAsks = false

    private enum Stop {
        case keepingWork, endingWork
        case forService(SetupDialog.Handover)
    }

    func run() async throws {
        Memory.shareBetweenThreads()
        // A server that has just been killed keeps the lock until its last thread has gone.
        guard let lock = try await Files.lock(user.data.lockFile, within: .seconds(2)) else {
            throw Failure(
                "ILS is already running with the data folder \(user.data.path). `ils pair` adds a device to it.")
        }
        guard case .forService(let handover) = try await serve() else { return }
        close(lock)
        try await SetupDialog(user: user).installService(with: flags, handover)
    }

    private func serve() async throws -> Stop? {
        let options = try user.serverOptions(given: flags)
        await ServiceScope.prepare(environment: user.variables)
        let quitRequests = Signals.quitRequests()
        let log = Terminal.showsErrors ? try Log.file(user.data.logFile) : Log.standardError
        let services = try await Services(in: user.data, settings: user.settings(from: options), log: log)
        // The port comes first, so that a server that cannot start leaves the chat processes to one that can.
        let gate = StartGate()
        let server = try await listen(options, services: services, behind: gate, log: log)
        let address = ServerAddress(book: services.access.remote.addresses)
        await services.git.checks.resume()
        try await services.chat.service.takeBackProcesses()
        Memory.releaseStartupPages()
        gate.open()
        services.startSchedules()

        let (stops, stop) = AsyncStream<Stop>.makeStream()
        let control = try ControlChannel(in: user.data).listen(services: services, address: address, flags: flags) {
            endsWork in
            defer { stop.yield(endsWork ? .endingWork : .keepingWork) }
            return StopCommand.summary(of: services.chat.service.workingSessions, endsWork: endsWork)
        }
        Task { for await signal in quitRequests { stop.yield(signal == SIGINT ? .endingWork : .keepingWork) } }
        log.info("server.started", ["version": ILS.version, "host": options.listenHost, "port": "\(server.port)"])
        // In a separate task, since a tunnel takes a while to connect and Ctrl-C must work meanwhile.
        let greeting = Task {
            if let handover = try await greet(from: address, options: options, services: services) {
                stop.yield(.forService(handover))
            }
        }

        let reason = await stops.first { _ in true }
        let endsWork = if case .endingWork = reason { true } else { false }
        greeting.cancel()
        services.stopSchedules()
        let summary = StopCommand.summary(of: services.chat.service.workingSessions, endsWork: endsWork)
        if !summary.isEmpty { Terminal.say("\n" + summary) }
        // The chats stop first, so that connected clients hear how their turns ended.
        async let commitsStopped: Void = services.git.shutDown(endsWork: endsWork)
        await services.chat.service.shutDown(endsWork: endsWork)
        await commitsStopped
        await services.previews.closeAll()
        await services.access.remote.stopListening()
        await server.stop(grace: .milliseconds(300))
        await services.access.remote.close()
        control.close()
        await services.close()
        log.info("server.stopped")
        await log.flush()
        return reason
    }

    private func listen(_ options: ServerOptions, services: Services, behind startGate: StartGate, log: Log)
        async throws -> HTTPServer
    {
        let gate = Gate(access: services.access, clock: services.core.clock)
        let web = WebApp(services: services, gate: gate)
        var router = Router<Handler>()
        API(services: services).addRoutes(to: &router)
        web.addRoutes(to: &router)
        let application = Application(router: router, gate: gate, log: log, pages: web.failurePages)

        let encryption = try options.encryption()
        var configuration = HTTPServer.Configuration(host: options.listenHost, port: options.listenPort)
        configuration.uploadLimit = API.uploadLimit
        if case .given(let given) = encryption { configuration.tls = (given.chain, given.key) }
        let server = try await start(configuration, application: startGate.holding(application))

        let file = user.configFile
        let remember: @Sendable (Bool) async throws -> Void = { lan in try await offload { try file.remember(lan: lan) }
        }
        let controls = ListenerService.Server(
            listen: server.listen, useCertificate: { try await server.use(($0, $1)) },
            rememberLAN: flags.saysWhereToListen || options.host != nil ? nil : remember)
        let listener = Listener(host: options.listenHost, port: server.port, encryption: encryption)
        try await services.access.remote.start(controls, at: listener, withTunnel: options.tunnel == true)
        return server
    }

    private func start(_ configuration: HTTPServer.Configuration, application: any HTTPResponder) async throws
        -> HTTPServer
    {
        do {
            return try await HTTPServer.start(configuration, responder: application)
        } catch let error as SystemError where error.code == EADDRINUSE {
            throw Failure(
                "Port \(configuration.port) is already in use. Stop the program that has it, or choose another with --port."
            )
        } catch let error as SystemError where error.code == EADDRNOTAVAIL {
            throw Failure("\(configuration.host) is not an address of this machine. Check --host.")
        } catch is HTTPServer.StartFailure where configuration.tls != nil {
            throw Failure("GnuTLS cannot use the certificate chain and key of --tls-cert and --tls-key.")
        }
    }

    /// Returns a value if the user wants the service in place of this server.
    private func greet(from address: ServerAddress, options: ServerOptions, services: Services) async throws
        -> SetupDialog.Handover?
    {
        let tunnel = await tunnelNews(services.access.remote.tunnel)
        let access = try await services.access.remote.status()
        try Task.checkCancellation()
        var lines = ["ILS \(ILS.version) is running at \(address.url)"] + address.notes + tunnel
        for offer in [Reach.tailscale, .network].map({ $0.offer(in: access) }) where offer.isOn {
            lines += offer.problem.map { ["", "Warning: \($0)"] } ?? []
        }
        if let problem = await claudeProblem(services.core.claude) { lines += ["", problem] }
        let isUndecided = !options.saysWhereToListen && access.publicURL == nil && Reach.local.offer(in: access).isOn
        if Terminal.isInteractive, alwaysAsks || (isUndecided && options.tunnel != true) {
            Terminal.say(lines.joined(separator: "\n"))
            do {
                if let handover = try await SetupDialog(user: user).run() { return handover }
            } catch {
                Terminal.complain(APIError.sentence(for: error))
            }
            try Task.checkCancellation()
            Terminal.say("\nILS is running. Ctrl-C stops it, and `ils setup` asks again.")
            return nil
        }
        if try await services.access.devices.all().isEmpty {
            lines += ["", address.invitation(code: await services.access.pairing.newCode())]
        } else {
            lines += ["", "To add a device, run `\(CommandLine.arguments[0]) pair`."]
        }
        Terminal.say(lines.joined(separator: "\n"))
        return nil
    }

    /// Checking the login is the slowest part of a start, so it is left to the apps unless someone is reading this.
    private func claudeProblem(_ claude: ClaudeService) async -> String? {
        if Terminal.isInteractive { return await claude.status().problem }
        do { _ = try await claude.program() } catch { return APIError.sentence(for: error) }
        return nil
    }

    /// Waits for a tunnel that is starting, so that the pairing link can lead through it.
    private func tunnelNews(_ tunnel: Tunnel) async -> [String] {
        if await tunnel.isOn { Terminal.say("Opening the tunnel…") }
        guard let status = await tunnel.startingOutcome() else { return [] }
        if let problem = status.problem {
            return ["", problem] + (status.isOn && !status.running ? ["ILS keeps trying."] : [])
        }
        guard status.running else {
            return ["", "The tunnel is still connecting. `ils pair` will use it once it is up."]
        }
        return status.hasToken ? [] : ["", RemotePhrase.quickTunnel]
    }
}
