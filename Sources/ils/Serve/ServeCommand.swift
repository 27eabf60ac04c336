import Foundation
import HTTPServer
import HostSystem
import ILSAPI
import ILSServices
import ILSWeb

/// Wires everything together, and runs it until asked to quit.
struct ServeCommand {
    let user: UserEnvironment
    let flags: ServerOptions

    func run() async throws {
        Memory.shareBetweenThreads()
        guard try Files.lockUntilExit(user.data.lockFile) else {
            throw Failure(
                "ILS is already running with the data folder \(user.data.path). `ils pair` adds a device to it.")
        }
        let options = try await chosenOptions()
        let quitRequests = Signals.quitRequests()
        let log = Terminal.showsErrors ? try Log.file(user.data.logFile) : Log.standardError
        let services = try await Services(in: user.data, settings: settings(from: options), log: log)
        let server = try await startServer(options, services: services, log: log)
        let address = ServerAddress(host: options.listenHost, port: server.port, isTLS: options.tlsCert != nil)
        let control = try ControlChannel(in: user.data).listen(services: services, address: address)
        log.info("server.started", ["version": ILS.version, "host": options.listenHost, "port": "\(server.port)"])
        try await greet(from: address, services: services)

        for await _ in quitRequests { break }
        // The chats stop first, so that connected clients hear how their turns ended.
        await services.chat.shutDown()
        await server.stop(grace: .milliseconds(300))
        control.close()
        await services.close()
        log.info("server.stopped")
        await log.flush()
    }

    private func chosenOptions() async throws -> ServerOptions {
        let file = ConfigFile(path: user.data.configFile, home: user.home)
        var given = flags
        if given.port == nil, let port = user.variables["PORT"], !port.isEmpty {
            given.port = try ServerOptions.port(from: port, givenAs: "PORT")
        }
        var options = given.over(try file.read())
        guard !options.saysWhereToListen, Terminal.isInteractive else { return options }
        Terminal.say("To use ILS from your phone, it must listen on your local network.")
        if options.tlsCert == nil { Terminal.say(ServerAddress.plainHTTPWarning) }
        options.lan = await Terminal.confirm("Listen on the local network?")
        if let lan = options.lan {
            try file.remember(lan: lan)
            Terminal.say("Remembered as \"lan\" in \(file.path).\n")
        }
        return options
    }

    private func settings(from options: ServerOptions) -> ServiceSettings {
        let name = options.name.flatMap { $0.isEmpty ? nil : $0 } ?? Network.hostName
        var settings = ServiceSettings(
            version: ILS.version, name: name, home: user.home, environment: user.variables)
        settings.allowsBypass = options.allowBypass == true
        if let limit = options.maxProcesses { settings.processLimit = limit }
        if let seconds = options.idleSeconds { settings.idleTime = .seconds(seconds) }
        if let seconds = options.silenceSeconds { settings.silenceLimit = .seconds(seconds) }
        return settings
    }

    private func startServer(_ options: ServerOptions, services: Services, log: Log) async throws -> HTTPServer {
        var router = Router<Handler>()
        API(services: services).addRoutes(to: &router)
        WebApp(services: services).addRoutes(to: &router)
        let application = Application(router: router, services: services, log: log, errorPage: WebApp.errorPage)
        var configuration = HTTPServer.Configuration(host: options.listenHost, port: options.port ?? 9090)
        configuration.uploadLimit = API.uploadLimit
        if let certificate = options.tlsCert, let key = options.tlsKey {
            configuration.tls = (try Files.text(of: certificate), try Files.text(of: key))
        }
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
        var lines = ["ILS \(ILS.version) is running at \(address.url)"] + address.warnings
        if let problem = await services.claude.status().problem { lines += ["", problem] }
        if try await services.devices.all().isEmpty {
            lines += ["", address.invitation(code: try await services.pairing.newCode())]
        } else {
            lines += ["", "To add a device, run `\(CommandLine.arguments[0]) pair`."]
        }
        Terminal.say(lines.joined(separator: "\n"))
    }
}
