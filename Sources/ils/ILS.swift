import Foundation
import ILSShared

@main
enum ILS {
    static let version = "0.1.0"

    /// Ends with `_exit`, because `exit` tears down libcrypto and GnuTLS while other threads may still be using them.
    /// Nothing is lost by that, since ILS buffers no output.
    static func main() async {
        do {
            try await run(Invocation(parsing: Array(CommandLine.arguments.dropFirst())))
            _exit(0)
        } catch let error as UsageError {
            Terminal.complain("\(error.description)\nRun `ils --help` to see what is possible.")
            _exit(2)
        } catch {
            Terminal.complain(APIError.sentence(for: error))
            _exit(1)
        }
    }

    private static func run(_ invocation: Invocation) async throws {
        switch invocation {
        case .help(let text): Terminal.say(text)
        case .version: Terminal.say("ils \(version)")
        case .serve(let flags): try await ServeCommand(user: UserEnvironment(), flags: flags).run()
        case .setup: try await SetupCommand(user: UserEnvironment()).run()
        case .stop(let endsWork): try await StopCommand(user: UserEnvironment()).run(endsWork: endsWork)
        case .address: try await DeviceCommands(user: UserEnvironment()).address()
        case .setUpPush(let file, let team, let key):
            try await PushCommands(user: UserEnvironment()).setUp(file: file, teamID: team, keyID: key)
        case .removePush: try await PushCommands(user: UserEnvironment()).remove()
        case .link(let link): try await LinkCommands(user: UserEnvironment()).run(linking: link)
        case .unlink(let id): try await LinkCommands(user: UserEnvironment()).remove(id)
        case .installHook: try await HookCommands(user: UserEnvironment()).install()
        case .removeHook: try await HookCommands(user: UserEnvironment()).remove()
        case .askThroughHook: await HookCommands.ask()
        case .doctor: try await DoctorCommand(user: UserEnvironment()).run()
        case .installService(let flags): try await ServiceCommands(user: UserEnvironment()).install(with: flags)
        case .uninstallService: try await ServiceCommands(user: UserEnvironment()).uninstall()
        case .serviceStatus: try await ServiceCommands(user: UserEnvironment()).status()
        case .pair: try await DeviceCommands(user: UserEnvironment()).pair()
        case .createToken(let name): try await DeviceCommands(user: UserEnvironment()).createToken(named: name)
        case .listDevices: try await DeviceCommands(user: UserEnvironment()).list()
        case .revokeDevice(let id): try await DeviceCommands(user: UserEnvironment()).revoke(id)
        }
    }
}

/// The command line is wrong.
struct UsageError: Error, CustomStringConvertible {
    let description: String
    init(_ description: String) { self.description = description }
}

/// The command could not be carried out.
struct Failure: Error, CustomStringConvertible {
    let description: String
    init(_ description: String) { self.description = description }
}
