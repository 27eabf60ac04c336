import Foundation
import HTTPServer
import HostSystem
import ILSAPI
import ILSAccess
import ILSGate
import ILSPresentation
import ILSServices
import ILSWeb

/// Wires everything together, and runs it until asked to quit.
struct ServeCommand {
    let user: UserEnvironment
    let flags: ServerOptions

    func run() async throws {
        Memory.shareBetweenThreads()
        // A server that has just been killed keeps the lock until its last thread has gone.
        guard try await Files.lockUntilExit(user.data.lockFile, within: .seconds(2)) else {
            throw Failure(
                "ILS is already running with the data folder \(user.data.path). `ils pair` adds a device to it.")
        }
        let options = try await chosenOptions()
        let quitRequests = Signals.quitRequests()
        let log = Terminal.showsErrors ? try Log.file(user.data.logFile) : Log.standardError
        let services = try await Services(in: user.data, settings: user.settings(from: options), log: log)
        // The port comes first, so that a server that cannot start leaves the chat processes to one that can.
        let gate = StartGate()
        let (server, address) = try await listen(options, services: services, behind: gate, log: log)
        try await services.chat.service.takeBackProcesses()
        gate.open()
        services.startSchedules()

        let (stops, stop) = AsyncStream<Bool>.makeStream()
        let control = try ControlChannel(in: user.data).listen(services: services, address: address) { endsWork in
            defer { stop.yield(endsWork) }
            return StopCommand.summary(of: services.chat.service.workingSessions, endsWork: endsWork)
        }
        Task { for await signal in quitRequests { stop.yield(signal == SIGINT) } }
        log.info("server.started", ["version": ILS.version, "host": options.listenHost, "port": "\(server.port)"])
        // In a separate task, since a tunnel takes a while to connect and Ctrl-C must work meanwhile.
        let greeting = Task { try await greet(from: address, services: services) }

        let endsWork = await stops.first { _ in true } == true
        greeting.cancel()
        services.stopSchedules()
        let summary = StopCommand.summary(of: services.chat.service.workingSessions, endsWork: endsWork)
        if !summary.isEmpty { Terminal.say("\n" + summary) }
        // The chats stop first, so that connected clients hear how their turns ended.
        async let commitsStopped: Void = services.git.shutDown()
        await services.chat.service.shutDown(endsWork: endsWork)
        await commitsStopped
        await server.stop(grace: .milliseconds(300))
        await services.access.remote.close()
        control.close()
        await services.close()
        log.info("server.stopped")
        await log.flush()
    }

    private func chosenOptions() async throws -> ServerOptions {
        var options = try user.serverOptions(given: flags)
        guard !options.saysWhereToListen, options.tunnel != true, Terminal.isInteractive else { return options }
        Terminal.say("To use ILS from your phone, it must listen on your local network.")
        if options.tlsCert == nil { Terminal.say(ServerAddress.plainHTTPWarning) }
        options.lan = await Terminal.confirm("Listen on the local network?")
        if let lan = options.lan {
            try user.configFile.remember(lan: lan)
            Terminal.say("Remembered as \"lan\" in \(user.data.configFile).\n")
        }
        return options
    }

    private func listen(
        _ options: ServerOptions, services: Services, behind gate: StartGate, log: Log
    ) async throws -> (HTTPServer, ServerAddress) {
        var router = Router<Handler>()
        API(services: services).addRoutes(to: &router)
        WebApp(services: services).addRoutes(to: &router)
        let application = gate.holding(
            Application(router: router, gate: services.access.gate, log: log, errorPage: WebApp.errorPage))
        var configuration = HTTPServer.Configuration(host: options.listenHost, port: options.listenPort)
        configuration.uploadLimit = API.uploadLimit
        if let certificate = options.tlsCert, let key = options.tlsKey {
            configuration.tls = (try Files.text(of: certificate), try Files.text(of: key))
        }
        let server = try await start(configuration, application: application)
        let listener = Listener(host: options.listenHost, port: server.port, isTLS: configuration.tls != nil)
        try await services.access.remote.start(at: listener, withTunnel: options.tunnel == true) {
            [configuration] host in
            var second = configuration
            (second.host, second.port) = (host, listener.port)
            let server = try await HTTPServer.start(second, responder: application)
            return { await server.stop(grace: .milliseconds(300)) }
        }
        return (server, ServerAddress(listener: listener, book: services.access.remote.addresses))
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
            throw Failure("The TLS certificate and key must be PEM files that belong together, without a passphrase.")
        }
    }

    private func greet(from address: ServerAddress, services: Services) async throws {
        let tunnel = await tunnelNews(services.access.remote.tunnel)
        try Task.checkCancellation()
        var lines = ["ILS \(ILS.version) is running at \(address.url)"] + address.warnings + tunnel
        if let problem = await services.core.claude.status().problem { lines += ["", problem] }
        if try await services.access.devices.all().isEmpty {
            lines += ["", address.invitation(code: await services.access.pairing.newCode())]
        } else {
            lines += ["", "To add a device, run `\(CommandLine.arguments[0]) pair`."]
        }
        Terminal.say(lines.joined(separator: "\n"))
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
