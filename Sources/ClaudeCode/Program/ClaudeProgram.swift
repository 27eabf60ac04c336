import HostSystem
import ILSShared

/// An installed `claude`, with the environment that it gets. Methods that query it take a neutral folder to run in.
package struct ClaudeProgram: Sendable {
    package struct Failure: Error, CustomStringConvertible {
        package let description: String
    }

    package let path: String
    package let environment: [String: String]

    package func version(in folder: String) async throws -> String {
        let (output, exit) = try await command(["--version"], in: folder).run(timeout: .seconds(10))
        guard exit.status == 0, let version = output.split(whereSeparator: \.isWhitespace).first else {
            throw Failure(description: "`\(path) --version` \(exit.summary)")
        }
        return String(version)
    }

    /// Whether Claude Code is logged in, or nil if it does not report that, and whether with a subscription.
    package func login(in folder: String) async -> (isLoggedIn: Bool?, hasPlan: Bool) {
        let output = try? await command(["auth", "status"], in: folder).run(timeout: .seconds(10)).output
        let status = output.flatMap { Fields(json: Array($0.utf8)) }
        return (status?.json("loggedIn")?.bool, ["claude.ai", "oauth_token"].contains(status?.string("authMethod")))
    }

    /// The process can outlive the server. Its input and output are kept in `folder`.
    package func startChat(_ options: LaunchOptions, from start: LaunchOptions.Start, in folder: String) async throws
        -> (claude: ClaudeProcess, durable: DurableProcess)
    {
        var command = command(options.arguments(from: start, holds: folder), in: options.folder)
        command.environment.merge(LaunchOptions.variables) { $1 }
        let durable = try await DurableProcess.start(command, in: folder, pidVariable: "CLAUDE_PID")
        let process = ClaudeProcess(durable, reader: OutputReader())
        process.tell(options.initialization, for: .opening)
        process.apply(options.limits)
        if options.options.effort != nil || options.options.fastMode != nil {
            process.tell(ClaudeProcess.request(effort: options.options.effort, fastMode: options.options.fastMode))
        }
        // A resumed process starts with a cost of its own choosing.
        if !start.isNew { process.tell(ClaudeProcess.usageRequest, for: .baseline) }
        return (process, durable)
    }

    /// The command line that resumes a session in the CLI's own interface. It includes the permission mode, which the
    /// CLI does not restore.
    package func interface(resuming claudeID: String, in mode: PermissionMode) -> [String] {
        [path, "--resume=\(claudeID)", "--permission-mode=\(mode.rawValue)"]
    }

    /// The command line of the CLI's own login dialog.
    package var loginDialog: [String] { [path, "auth", "login"] }

    func command(_ arguments: [String], in folder: String) -> Command {
        Command(path: path, arguments: arguments, environment: environment, directory: folder)
    }
}
