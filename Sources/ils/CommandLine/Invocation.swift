/// What the command line asks for.
enum Invocation {
    case help(String)
    case version
    case serve(ServerOptions)
    case setup
    case stop(endsWork: Bool)
    case address
    case doctor
    case installService(ServerOptions)
    case uninstallService
    case serviceStatus
    case pair
    case createToken(name: String)
    case listDevices
    case revokeDevice(id: String)
    case setUpPush(file: String, teamID: String, keyID: String?)
    case removePush
    case link(String?)
    case unlink(id: String)
    case installHook
    case removeHook
    case askThroughHook

    init(parsing arguments: [String]) throws {
        let command = arguments.first.flatMap { $0.hasPrefix("-") ? nil : $0 }
        let rest = Array(arguments.dropFirst(command == nil ? 0 : 1))
        if command == "help" || rest.contains("--help") || rest.contains("-h") {
            self = .help(Help.text(for: command == "help" ? rest.first : command))
            return
        }
        switch (command ?? "serve", rest.first, rest.count) {
        case ("serve", "--version", 1): self = .version
        case ("serve", _, _): self = .serve(try Self.serverOptions(from: rest))
        case ("stop", _, 0), ("stop", "--all", 1): self = .stop(endsWork: !rest.isEmpty)
        case ("setup", _, 0): self = .setup
        case ("address", _, 0): self = .address
        case ("doctor", _, 0): self = .doctor
        case ("service", "install", _): self = .installService(try Self.serverOptions(from: Array(rest.dropFirst())))
        case ("service", "uninstall", 1): self = .uninstallService
        case ("service", "status", 1): self = .serviceStatus
        case ("pair", _, 0): self = .pair
        case ("token", "create", 2): self = .createToken(name: rest[1])
        case ("devices", _, 0): self = .listDevices
        case ("devices", "revoke", 2): self = .revokeDevice(id: rest[1])
        case ("push", "setup", 3...4): self = .setUpPush(file: rest[1], teamID: rest[2], keyID: rest.dropFirst(3).first)
        case ("push", "remove", 1): self = .removePush
        case ("link", "remove", 2): self = .unlink(id: rest[1])
        case ("link", _, 0...1): self = .link(rest.first)
        case ("hook", "install", 1): self = .installHook
        case ("hook", "remove", 1): self = .removeHook
        case ("hook", "ask", 1): self = .askThroughHook
        case (let name, _, _): throw UsageError(Help.usage(of: name) ?? "There is no command \"\(name)\".")
        }
    }

    private static func serverOptions(from arguments: [String]) throws -> ServerOptions {
        var options = ServerOptions()
        var rest = arguments[...]
        while let argument = rest.popFirst() {
            let parts = argument.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            let value = { () throws -> String in
                guard let value = parts.count == 2 ? parts[1] : rest.popFirst(), !value.isEmpty, !value.hasPrefix("--")
                else {
                    throw UsageError("\(parts[0]) needs a value.")
                }
                return value
            }
            switch parts[0] {
            case "--host": options.host = try value()
            case "--port": options.port = try ServerOptions.port(from: value(), givenAs: "--port")
            case "--tls-cert": options.tlsCert = try value()
            case "--tls-key": options.tlsKey = try value()
            case "--lan" where parts.count == 1: options.lan = true
            case "--tunnel" where parts.count == 1: options.tunnel = true
            case "--allow-bypass" where parts.count == 1: options.allowBypass = true
            case "--allow-plain-http" where parts.count == 1: options.allowPlainHTTP = true
            default: throw UsageError("The server does not take \"\(argument)\".")
            }
        }
        if options.lan == true && options.host != nil { throw UsageError("Give either --lan or --host, not both.") }
        if (options.tlsCert == nil) != (options.tlsKey == nil) {
            throw UsageError("--tls-cert and --tls-key go together.")
        }
        return options
    }
}
